covey_library(present
    SOURCES draw_list.cpp driving.cpp extent.cpp inspection.cpp instances.cpp looks.cpp orbit.cpp picking.cpp
        presenter.cpp seen_particles.cpp
    PUBLIC covey_sim)
