covey_qml_module(stage URI Covey.Stage FOLDER stage
    SOURCES instance_table.cpp instance_table.h particle_rows.cpp picture.cpp pilot.cpp pilot.h scenery.cpp scenery.h shape_geometry.cpp shape_geometry.h shapes.cpp
            simulation_thread.cpp sprite_atlas.cpp sprite_texture.h stage.cpp stage.h stage_camera.cpp stage_camera.h stage_program.cpp statistics.cpp statistics.h
    PUBLIC covey_playback covey_shell Qt6::Quick3D
    PRIVATE covey_assets
    USES QtQuick3D)
