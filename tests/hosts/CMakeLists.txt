# The system's Python is the one that has NumPy.
find_program(COVEY_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(host Python CSharp)
    string(TOLOWER ${host} name)
    add_test(NAME Hosts.${host} COMMAND ${COVEY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(Hosts.${host} PROPERTIES
        ENVIRONMENT "COVEY_LIBRARY=$<TARGET_LINKER_FILE:covey_api>;COVEY_COMMAND=$<TARGET_FILE:covey>")
endforeach()
