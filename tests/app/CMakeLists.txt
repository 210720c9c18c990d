find_package(Qt6 REQUIRED COMPONENTS Core)

covey_library(program_support SOURCES ../support/programs.cpp PUBLIC covey_test_support Qt6::Core)
target_compile_definitions(covey_program_support PRIVATE COVEY_BIN_DIR="$<TARGET_FILE_DIR:covey>")
add_dependencies(covey_program_support covey covey-editor covey-player)

covey_tests(app_tests command_test.cpp document_test.cpp every_field_test.cpp history_test.cpp inspector_test.cpp
    manual_test.cpp safekeeping_test.cpp sound_test.cpp)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
target_link_libraries(app_tests PRIVATE covey_editor covey_program_support GTest::gtest_main PkgConfig::sndfile)
gtest_discover_tests(app_tests NO_PRETTY_VALUES)

covey_tests(export_tests exports/export_job_test.cpp exports/glb_test.cpp exports/usd_test.cpp)
target_link_libraries(export_tests PRIVATE covey_files covey_program_support GTest::gtest_main)
gtest_discover_tests(export_tests NO_PRETTY_VALUES)
