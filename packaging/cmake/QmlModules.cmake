include(${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake)
set(QT_QML_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml)

# covey_qml_module(NAME URI uri FOLDER folder ... [SINGLETON file] [SHADERS folder] [USES uri...]) makes the static library covey_NAME
# and its plugin covey_NAMEplugin. It takes the arguments of covey_library, and
# every QML file in qml/FOLDER. Its shaders are in qml/FOLDER/shaders, unless it names another folder.
function(covey_qml_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "URI;FOLDER;SINGLETON;SHADERS" "USES")
    covey_library(${name} ${arg_UNPARSED_ARGUMENTS})
    set_target_properties(covey_${name} PROPERTIES AUTOMOC ON)
    # Qt's generated registration includes headers by their bare names.
    get_target_property(sources covey_${name} SOURCES)
    list(TRANSFORM sources REPLACE "/[^/]*$" "")
    target_include_directories(covey_${name} PRIVATE ${sources})

    set(folder ${PROJECT_SOURCE_DIR}/qml/${arg_FOLDER})
    file(GLOB_RECURSE qml_files CONFIGURE_DEPENDS ${folder}/*.qml)
    if(NOT arg_SHADERS)
        set(arg_SHADERS ${folder}/shaders)
    endif()
    file(GLOB shaders CONFIGURE_DEPENDS ${arg_SHADERS}/*.vert ${arg_SHADERS}/*.frag)
    if(shaders)
        covey_shader_variants(shaders ${shaders})
        string(REPLACE . / path ${arg_URI})
        qt_add_resources(covey_${name} ${name}_shaders PREFIX /qt/qml/${path} BASE ${CMAKE_CURRENT_BINARY_DIR}/shaders
                         FILES ${shaders})
    endif()
    foreach(file IN LISTS qml_files)
        cmake_path(GET file FILENAME alias)
        set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${alias})
        if(alias STREQUAL arg_SINGLETON)
            set_source_files_properties(${file} PROPERTIES QT_QML_SINGLETON_TYPE ON)
        endif()
    endforeach()
    # Compiling QML ahead of time would double the build, to save a fraction of a second at the start.
    qt_add_qml_module(covey_${name} URI ${arg_URI} VERSION 1.0 RESOURCE_PREFIX /qt/qml NO_CACHEGEN NO_LINT
                      DEPENDENCIES QtQuick ${arg_USES} QML_FILES ${qml_files})
endfunction()
