# The add-on as the zip that Blender installs. The shaders that play a vertex animation texture lie beside it.
set(folder ${PROJECT_BINARY_DIR}/share/covey)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} covey_blender/*.py covey_blender/*.toml)
add_custom_command(OUTPUT ${folder}/covey_blender.zip
    COMMAND ${CMAKE_COMMAND} -E tar cf ${folder}/covey_blender.zip --format=zip ${files}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS ${files} VERBATIM)
add_custom_target(covey_blender ALL DEPENDS ${folder}/covey_blender.zip)
add_dependencies(covey covey_blender)
foreach(language glsl hlsl)
    configure_file(${PROJECT_SOURCE_DIR}/resources/vat/covey_vat.${language} ${folder}/covey_vat.${language} COPYONLY)
endforeach()
install(FILES ${folder}/covey_blender.zip ${folder}/covey_vat.glsl ${folder}/covey_vat.hlsl
    DESTINATION $<IF:$<BOOL:${APPLE}>,Covey.app/Contents/,>share/covey)
