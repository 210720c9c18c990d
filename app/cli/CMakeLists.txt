find_package(CLI11 REQUIRED)

add_executable(covey export_command.cpp file_commands.cpp main.cpp review_commands.cpp run_job.cpp simulate_command.cpp
    terminal_progress.cpp)
covey_own_headers(covey)
target_link_libraries(covey PRIVATE covey_convert covey_edit covey_export CLI11::CLI11)
covey_program(covey CONSOLE)
