covey_library(assets SOURCES built_in_shapes.cpp sprites.cpp PUBLIC covey_base)
