covey_library(scene PUBLIC covey_assets covey_cache covey_schema)
