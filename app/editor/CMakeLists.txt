covey_qml_module(editor URI Covey.Editor FOLDER editor
    PUBLIC covey_edit covey_playback
    PRIVATE Qt6::Concurrent Qt6::Widgets
    USES Covey.Controls Covey.Audio Covey.Playback Covey.Render)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
# That page is for those who change Covey, and not for its users.
list(REMOVE_ITEM manual ${PROJECT_SOURCE_DIR}/docs/architecture.md)
# These pictures are the README's.
list(FILTER manual EXCLUDE REGEX "/images/(editor.jpg|samples.jpg|reef.webp)$")
qt_add_resources(covey_editor manual PREFIX /covey/manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
          ${PROJECT_SOURCE_DIR}/core/api/include/covey.h)

add_executable(covey-editor main.cpp)
target_link_libraries(covey-editor PRIVATE covey_editorplugin covey_editor covey_playbackplugin covey_audio_outputplugin covey_renderplugin covey_shellplugin)
# Run in Player starts the player that lies beside it.
add_dependencies(covey-editor covey-player)
covey_program(covey-editor)
