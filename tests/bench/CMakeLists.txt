find_package(benchmark REQUIRED)

add_executable(covey_bench edit_bench.cpp tick_bench.cpp)
target_link_libraries(covey_bench PRIVATE covey_test_support benchmark::benchmark_main)
