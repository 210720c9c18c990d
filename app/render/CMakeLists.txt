if(Qt6_VERSION VERSION_GREATER_EQUAL 6.10)
    find_package(Qt6 REQUIRED COMPONENTS GuiPrivate)
endif()
set(folder ${PROJECT_SOURCE_DIR}/core/drawing/shaders)
covey_qml_module(render URI Covey.Render FOLDER render SHADERS ${folder}
    PUBLIC covey_files Qt6::Quick3D PRIVATE Qt6::GuiPrivate USES QtQuick3D)

file(GLOB passes CONFIGURE_DEPENDS ${folder}/post/*.frag)
# Qt does not know what a shader includes, so it is given the whole text.
set(expanded)
foreach(pass IN LISTS passes)
    covey_expand_shader(${pass} ${folder}/include text)
    cmake_path(GET pass FILENAME name)
    file(CONFIGURE OUTPUT post/${name} CONTENT "@text@" @ONLY)
    list(APPEND expanded ${CMAKE_CURRENT_BINARY_DIR}/post/${name})
endforeach()
qt_add_shaders(covey_render post_shaders PREFIX /covey BASE ${CMAKE_CURRENT_BINARY_DIR}/post GLSL "300es,130,150" QUIET
               FILES ${expanded})
