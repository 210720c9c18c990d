covey_qml_module(shell URI Covey.Controls FOLDER controls SINGLETON Theme.qml
    PUBLIC covey_export Qt6::Quick
    PRIVATE Qt6::Network Qt6::Widgets)

file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/scenes/*.json
     ${PROJECT_SOURCE_DIR}/resources/presets/*.json ${PROJECT_SOURCE_DIR}/resources/pictures/*.jpg
     ${PROJECT_SOURCE_DIR}/resources/models/*.glb)
qt_add_resources(covey_shell assets PREFIX /covey BASE ${PROJECT_SOURCE_DIR}/resources FILES ${assets})
