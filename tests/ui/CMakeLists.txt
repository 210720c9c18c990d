find_package(Qt6 REQUIRED COMPONENTS Quick Test Widgets)
find_package(SDL2 REQUIRED)

covey_tests(ui_tests)
target_link_libraries(ui_tests PRIVATE covey_editorplugin covey_editor covey_playerplugin covey_player covey_playbackplugin covey_audio_outputplugin covey_renderplugin
                                       covey_gpu covey_shellplugin covey_program_support Qt6::Test Qt6::Widgets SDL2::SDL2)
target_compile_definitions(ui_tests PRIVATE COVEY_UI_CACHE_DIR="${CMAKE_CURRENT_BINARY_DIR}/cache")
# Each test gets a display of its own, so that none touches the desktop or loses the focus to another.
set_target_properties(ui_tests PROPERTIES CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/packaging/on-display)
gtest_discover_tests(ui_tests DISCOVERY_TIMEOUT 60 TEST_FILTER -Monkey.*)
# It may draw the largest samples, in software, after each of its events.
gtest_discover_tests(ui_tests DISCOVERY_TIMEOUT 60 TEST_FILTER Monkey.* PROPERTIES TIMEOUT 600)
foreach(scale 1.5 2)
    add_test(NAME Gizmos.At${scale}TimesTheSize COMMAND ui_tests --gtest_filter=Gizmos.*)
    set_tests_properties(Gizmos.At${scale}TimesTheSize PROPERTIES ENVIRONMENT "QT_SCALE_FACTOR=${scale};COVEY_SCREEN=2700x1600")
endforeach()
