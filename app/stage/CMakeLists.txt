covey_qml_module(stage URI Covey.Stage FOLDER stage
    SOURCES audio_output.cpp baked_figure.cpp cloth_meshes.cpp cloth_meshes.h model_meshes.cpp model_meshes.h speaker.cpp speaker.h
            exporter.cpp exporter.h profiler.cpp profiler.h specks.cpp studio.cpp studio.h
            instance_table.cpp instance_table.h particle_rows.cpp picture.cpp render_bridge.cpp render_bridge.h pilot.cpp pilot.h scenery.cpp scenery.h shape_geometry.cpp shape_geometry.h
             sprite_atlas.cpp stage.cpp stage.h stage_camera.cpp stage_camera.h stage_program.cpp statistics.cpp statistics.h
    PUBLIC covey_transport covey_shell Qt6::Quick3D
    PRIVATE covey_assets covey_gpu cubeb::cubeb
    USES QtQuick3D)
