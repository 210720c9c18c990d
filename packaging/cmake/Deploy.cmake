# covey_install_runtime(PREFIX SAMPLES) installs what makes PREFIX a runtime, where no package manager provides it.
function(covey_install_runtime prefix samples)
    install(FILES ${COVEY_DEFAULT_BANK} DESTINATION ${prefix}/share/covey RENAME default.sf2)
    install(FILES ${COVEY_FONTS}/Inter-Regular.otf ${COVEY_FONTS}/Inter-SemiBold.otf
        DESTINATION ${prefix}/share/covey/fonts)
    install(FILES LICENSE DESTINATION ${prefix}/licenses RENAME Covey)
    if(COVEY_LICENSES)
        install(DIRECTORY ${COVEY_LICENSES}/ DESTINATION ${prefix}/licenses)
    endif()
    install(DIRECTORY resources/models resources/scenes DESTINATION ${samples})
endfunction()

set(COVEY_LICENSES "" CACHE PATH "A folder with the licenses of the libraries, the font and the bank")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Covey;programs;/")
set(CPACK_COMPONENTS_ALL "")
