covey_qml_module(player URI Covey.Player FOLDER player SOURCES player.cpp player.h slider_model.cpp slider_model.h PUBLIC covey_stage
    USES Covey.Controls Covey.Stage)

add_executable(covey-player main.cpp)
target_link_libraries(covey-player PRIVATE covey_playerplugin covey_player covey_stageplugin covey_shellplugin)
covey_program(covey-player)
if(LINUX)
    add_dependencies(covey-player covey_starter)
endif()
