covey_qml_module(editor URI Covey.Editor FOLDER editor
    SOURCES autosave.cpp autosave.h disk_watch.cpp disk_watch.h document.cpp document.h editor.cpp editor.h
            entity_actions.cpp entity_actions.h event_list.cpp event_list.h file_actions.cpp file_actions.h file_drops.cpp
            file_drops.h export_actions.cpp export_actions.h insight.cpp
            insight.h manual.cpp manual.h manual_page.cpp outliner_model.cpp outliner_model.h preferences.cpp preferences.h preset_shelf.cpp preset_shelf.h
            selection_model.cpp selection_model.h state_graph.cpp state_graph.h timeline.cpp timeline.h tool_settings.cpp
            tool_settings.h view_state.cpp view_state.h viewport.cpp viewport.h
            inspector/inspector_model.cpp inspector/inspector_model.h inspector/inspector_row.cpp
            inspector/inspector_row.h inspector/item_titles.cpp inspector/row_layout.cpp inspector/row_marks.cpp
            inspector/row_values.cpp inspector/typed_text.cpp
            tools/brush_tool.cpp tools/drags.cpp tools/instance_tool.cpp tools/path_tool.cpp tools/pin_tool.cpp tools/place_tool.cpp
            tools/select_tool.cpp tools/stamp_tool.cpp tools/tool.cpp
    PUBLIC covey_edit covey_stage
    PRIVATE Qt6::Widgets
    USES Covey.Controls Covey.Stage)
target_include_directories(covey_editor PRIVATE inspector)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(covey_editor manual PREFIX /covey/manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
          ${PROJECT_SOURCE_DIR}/core/api/include/covey.h)

add_executable(covey-editor main.cpp)
target_link_libraries(covey-editor PRIVATE covey_editorplugin covey_editor covey_stageplugin covey_shellplugin)
# Run in Player starts the player that lies beside it.
add_dependencies(covey-editor covey-player)
covey_program(covey-editor)
