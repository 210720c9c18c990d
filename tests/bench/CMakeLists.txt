find_package(benchmark REQUIRED)

add_executable(covey_bench crowd_bench.cpp plain_grid.cpp scaling_bench.cpp take_bench.cpp tick_bench.cpp)
covey_own_headers(covey_bench)
target_link_libraries(covey_bench PRIVATE Covey::covey covey_drawing covey_io covey_sim_internals covey_test_support benchmark::benchmark_main)
if(COVEY_BUILD_PROGRAMS)
    find_package(Qt6 REQUIRED COMPONENTS Gui Quick3D)
    target_sources(covey_bench PRIVATE cloth_bench.cpp draw_bench.cpp edit_bench.cpp)
    target_link_libraries(covey_bench PRIVATE covey_editor covey_gpu covey_player covey_renderplugin covey_program_support)
endif()

# DetourCrowd is only timed beside Covey's walkers.
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
    target_sources(covey_bench PRIVATE detour_bench.cpp)
    target_link_libraries(covey_bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})
endif()
