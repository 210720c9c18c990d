find_package(CLI11 REQUIRED)

add_executable(covey file_commands.cpp main.cpp run_commands.cpp terminal_progress.cpp)
target_link_libraries(covey PRIVATE covey_files covey_formats CLI11::CLI11 fmt::fmt)
covey_program(covey CONSOLE)
