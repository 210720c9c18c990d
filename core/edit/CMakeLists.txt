covey_library(edit PUBLIC covey_present)
