covey_library(assets SOURCES built_in_shapes.cpp PUBLIC covey_base)
