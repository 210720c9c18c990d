# Apart, because it replaces the allocator.
covey_tests(cost_tests)
target_link_libraries(cost_tests PRIVATE covey_test_support GTest::gtest_main)
gtest_discover_tests(cost_tests)
