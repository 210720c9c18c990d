covey_library(files SOURCES input_file.cpp scene_file.cpp whole_file.cpp PUBLIC covey_playback Qt6::Core)
