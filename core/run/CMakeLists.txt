covey_library(run
    SOURCES checkpoints.cpp clock.cpp forecast.cpp recording.cpp run_state.cpp runner.cpp
    PUBLIC covey_sim
    PRIVATE fmt::fmt)
