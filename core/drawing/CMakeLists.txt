covey_library(drawing PUBLIC covey_present)
