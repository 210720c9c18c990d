find_package(CLI11 REQUIRED)

add_executable(covey file_commands.cpp main.cpp run_commands.cpp terminal_progress.cpp)
covey_own_headers(covey)
target_link_libraries(covey PRIVATE covey_convert covey_export CLI11::CLI11 fmt::fmt)
covey_program(covey CONSOLE)
