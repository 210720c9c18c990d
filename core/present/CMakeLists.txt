covey_library(present PUBLIC covey_sim)
