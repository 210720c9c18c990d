covey_library(playback
    SOURCES extent.cpp frame.cpp orbit.cpp picking.cpp playback.cpp view.cpp
    PUBLIC covey_sim)
