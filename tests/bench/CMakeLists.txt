find_package(benchmark REQUIRED)

add_executable(covey_bench edit_bench.cpp tick_bench.cpp)
target_link_libraries(covey_bench PRIVATE covey_test_support benchmark::benchmark_main)
if(COVEY_BUILD_PROGRAMS)
    find_package(Qt6 REQUIRED COMPONENTS Gui)
    target_sources(covey_bench PRIVATE cloth_bench.cpp)
    target_link_libraries(covey_bench PRIVATE covey_gpu)
endif()
