find_package(PkgConfig REQUIRED)
pkg_check_modules(liblo REQUIRED IMPORTED_TARGET liblo)
covey_qml_module(player URI Covey.Player FOLDER player PUBLIC covey_playback Qt6::Network PRIVATE PkgConfig::liblo
    USES Covey.Controls Covey.Audio Covey.Playback Covey.Render)

add_executable(covey-player main.cpp)
target_link_libraries(covey-player PRIVATE covey_playerplugin covey_player covey_playbackplugin covey_audio_outputplugin covey_renderplugin covey_shellplugin)
covey_program(covey-player)
if(LINUX)
    add_dependencies(covey-player covey_starter)
endif()
