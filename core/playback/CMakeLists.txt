covey_library(playback
    SOURCES checkpoints.cpp crowding.cpp driving.cpp emitter_preview.cpp extent.cpp forecast.cpp frame.cpp looks.cpp model_look.cpp
            orbit.cpp picking.cpp playback.cpp recording.cpp replay.cpp
            loading.cpp seen_particles.cpp shape_look.cpp view.cpp
    PUBLIC covey_sim
    PRIVATE fmt::fmt)
