covey_library(geometry
    SOURCES distance_field.cpp placed_mesh.cpp sketch.cpp solid.cpp triangle_tree.cpp view.cpp
    PUBLIC covey_scene)
