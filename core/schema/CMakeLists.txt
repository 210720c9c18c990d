covey_library(schema PUBLIC covey_base)
