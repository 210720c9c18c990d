covey_tests(format_tests)
target_link_libraries(format_tests PRIVATE covey_audit covey_test_support GTest::gtest_main)
gtest_discover_tests(format_tests)

# Only the programs read images and sounds.
if(TARGET covey)
    file(GLOB frozen_scenes ${PROJECT_SOURCE_DIR}/tests/fixtures/format-1/*.covey.json)
    add_test(NAME FrozenAssets.OpenWithoutAWarning COMMAND covey validate ${frozen_scenes})
    set_tests_properties(FrozenAssets.OpenWithoutAWarning PROPERTIES FAIL_REGULAR_EXPRESSION ": warning: ")
endif()
