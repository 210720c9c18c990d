covey_library(scene PUBLIC covey_assets covey_schema PRIVATE fmt::fmt)
