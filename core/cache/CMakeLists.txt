covey_library(cache PUBLIC covey_assets covey_schema)
