# The example is cut from the manual, so what it shows is what runs.
set(manual ${PROJECT_SOURCE_DIR}/docs/embedding.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} manual_text)
string(REGEX MATCH "```c\n([^`]*)```" block "${manual_text}")
file(GENERATE OUTPUT example.c CONTENT "${CMAKE_MATCH_1}")

add_executable(api_example ${CMAKE_CURRENT_BINARY_DIR}/example.c)
add_executable(example_game ${PROJECT_SOURCE_DIR}/core/api/example/game.c)
foreach(program api_example example_game)
    set_target_properties(${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
    target_compile_options(${program} PRIVATE -Wall -Wextra -pedantic)
    target_link_libraries(${program} PRIVATE Covey::covey m)
endforeach()

# Few machines have a German locale, so the tests bring one.
add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)

covey_tests(api_tests de_DE/LC_NUMERIC)
target_link_libraries(api_tests PRIVATE Covey::covey covey_test_support GTest::gtest_main)
target_compile_definitions(api_tests PRIVATE
    COVEY_API_TESTS_DIR="${CMAKE_CURRENT_BINARY_DIR}" COVEY_LIBRARY_DIR="$<TARGET_FILE_DIR:covey_api>"
    COVEY_C_EXAMPLE="$<TARGET_FILE:api_example>" COVEY_EXAMPLE_GAME="$<TARGET_FILE:example_game>"
    COVEY_NM="${CMAKE_NM}" COVEY_OBJDUMP="${CMAKE_OBJDUMP}")
add_dependencies(api_tests api_example example_game)
gtest_discover_tests(api_tests NO_PRETTY_VALUES)
