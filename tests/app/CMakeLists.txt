find_package(Qt6 REQUIRED COMPONENTS Core)

covey_library(program_support SOURCES ../support/programs.cpp ../support/programs.h PUBLIC covey_test_support Qt6::Core)
target_compile_options(covey_program_support PRIVATE ${unoptimized})
target_compile_definitions(covey_program_support PRIVATE COVEY_BIN_DIR="$<TARGET_FILE_DIR:covey>")
add_dependencies(covey_program_support covey covey-editor covey-player)

file(GLOB export_tests CONFIGURE_DEPENDS exports/*.cpp)
covey_tests(app_tests ${export_tests})
covey_headers(app_tests PRIVATE exports/exporting.h)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
target_link_libraries(app_tests PRIVATE covey_editor covey_program_support GTest::gtest_main PkgConfig::sndfile)
# There is a case for each field, and a process for each would take longer to start than to run.
gtest_discover_tests(app_tests NO_PRETTY_VALUES TEST_FILTER -*/EveryField.*)
add_test(NAME EveryField.Works COMMAND app_tests --gtest_filter=*/EveryField.* --gtest_brief=1)
set_tests_properties(EveryField.Works PROPERTIES PASS_REGULAR_EXPRESSION "PASSED  \\] [1-9]" FAIL_REGULAR_EXPRESSION FAILED)
