covey_library(run PUBLIC covey_sim)
