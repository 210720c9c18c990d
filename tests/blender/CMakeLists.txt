# Blender is looked for as a test starts, so a build does not need it. It takes its Python from the PATH, and needs the system's.
cmake_path(GET COVEY_PYTHON PARENT_PATH python_folder)
foreach(subject Opening Reloading Rendering Models Sending)
    string(TOLOWER ${subject} name)
    add_test(NAME Blender.${subject} COMMAND blender --background --factory-startup --python-exit-code 1
        --python ${CMAKE_CURRENT_SOURCE_DIR}/run.py -- ${name}_test)
    set_tests_properties(Blender.${subject} PROPERTIES
        ENVIRONMENT "COVEY_COMMAND=$<TARGET_FILE:covey>;BLENDER_USER_SCRIPTS=${CMAKE_CURRENT_BINARY_DIR}/${name}"
        ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${python_folder})
endforeach()
