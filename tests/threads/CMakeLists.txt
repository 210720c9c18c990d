find_package(Qt6 REQUIRED COMPONENTS Core)

# Apart, so that TSan's build needs no more of the programs than the stage.
covey_tests(thread_tests simulation_thread_test.cpp)
target_link_libraries(thread_tests PRIVATE covey_stage covey_test_support GTest::gtest_main)
gtest_discover_tests(thread_tests)
