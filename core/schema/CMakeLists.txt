covey_library(schema PUBLIC covey_base PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
