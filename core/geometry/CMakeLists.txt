covey_library(geometry PUBLIC covey_scene)
