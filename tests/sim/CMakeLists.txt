get_property(module_tests GLOBAL PROPERTY COVEY_MODULE_TESTS)
covey_tests(sim_tests ${module_tests})
target_link_libraries(sim_tests PRIVATE covey_audit covey_io covey_sim_internals covey_test_support GTest::gtest_main)
gtest_discover_tests(sim_tests)

add_subdirectory(animals)
add_subdirectory(cost)
add_subdirectory(directing)
add_subdirectory(minds)
add_subdirectory(walkers)

# With the include path that the DrawList's code has, a public header of the simulation is found, and a private one is not.
if(NOT MSVC)
    file(CONFIGURE OUTPUT intruder.cpp CONTENT "#include \"core/sim/world.h\"\n#include \"core/sim/world/plan.h\"\n")
    add_test(NAME Layers.APrivateHeaderCannotBeIncluded COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M intruder.cpp
                "-I$<JOIN:$<TARGET_PROPERTY:covey_present,INCLUDE_DIRECTORIES>,;-I>")
    set_tests_properties(Layers.APrivateHeaderCannotBeIncluded PROPERTIES
        PASS_REGULAR_EXPRESSION "intruder.cpp:2:[0-9]+: fatal error" ENVIRONMENT LC_ALL=C)
endif()
