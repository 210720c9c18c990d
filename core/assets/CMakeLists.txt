covey_library(assets SOURCES built_in_shapes.cpp file_cache.cpp sprites.cpp PUBLIC covey_base)
