covey_tests(walker_tests)
target_link_libraries(walker_tests PRIVATE covey_audit covey_sim_internals covey_test_support GTest::gtest_main)
# The flood fill that routes are checked against would take minutes otherwise.
set_source_files_properties(flood_fill.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2> SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
gtest_discover_tests(walker_tests)
