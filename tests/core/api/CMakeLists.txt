find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The examples are cut from the manual, so what it shows is what runs.
set(manual ${PROJECT_SOURCE_DIR}/docs/embedding.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} manual_text)
function(cut_example language file)
    string(REGEX MATCH "```${language}\n([^`]*)```" block "${manual_text}")
    file(GENERATE OUTPUT ${file} CONTENT "${CMAKE_MATCH_1}")
endfunction()
cut_example(c example.c)
cut_example(python example.py)

add_executable(api_example ${CMAKE_CURRENT_BINARY_DIR}/example.c)
set_target_properties(api_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_compile_options(api_example PRIVATE -Wall -Wextra -pedantic)
target_link_libraries(api_example PRIVATE Covey::covey)

# Few machines have a German locale, so the tests bring one.
add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)

covey_tests(api_tests de_DE/LC_NUMERIC)
target_link_libraries(api_tests PRIVATE Covey::covey covey_test_support GTest::gtest_main)
target_compile_definitions(api_tests PRIVATE
    COVEY_API_TESTS_DIR="${CMAKE_CURRENT_BINARY_DIR}" COVEY_LIBRARY_DIR="$<TARGET_FILE_DIR:covey_api>"
    COVEY_C_EXAMPLE="$<TARGET_FILE:api_example>" COVEY_PYTHON="${Python3_EXECUTABLE}" COVEY_NM="${CMAKE_NM}")
add_dependencies(api_tests api_example)
gtest_discover_tests(api_tests)
