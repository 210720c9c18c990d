covey_qml_module(render URI Covey.Render FOLDER render PUBLIC covey_files Qt6::Quick3D USES QtQuick3D)
