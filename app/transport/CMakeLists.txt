covey_library(transport
    SOURCES request_queue.cpp simulation.cpp simulation_thread.cpp transport.cpp
    PUBLIC covey_audio covey_present covey_run)
