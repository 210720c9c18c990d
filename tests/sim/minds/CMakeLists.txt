covey_tests(mind_tests)
target_link_libraries(mind_tests PRIVATE covey_edit covey_io covey_test_support GTest::gtest_main)
gtest_discover_tests(mind_tests)
