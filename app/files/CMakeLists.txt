covey_library(files SOURCES scene_file.cpp whole_file.cpp PUBLIC covey_scene Qt6::Core)
