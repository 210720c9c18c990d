covey_library(transport PUBLIC covey_audio covey_present covey_run)
