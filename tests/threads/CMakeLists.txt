# Apart, so that TSan's build needs no more of the programs than the transport.
covey_tests(thread_tests)
target_link_libraries(thread_tests PRIVATE covey_transport covey_test_support GTest::gtest_main)
gtest_discover_tests(thread_tests)
