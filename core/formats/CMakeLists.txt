covey_library(formats SOURCES bake.cpp csv.cpp PUBLIC covey_playback PRIVATE fmt::fmt)
