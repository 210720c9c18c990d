covey_library(schema
    SOURCES canonical.cpp codec.cpp envelope.cpp field.cpp field_path.cpp json_check.cpp json_reader.cpp json_schema.cpp json_writer.cpp key_names.cpp keyframes.cpp merge.cpp
            problem_limit.cpp record_access.cpp record_reader.cpp slot.cpp spelling.cpp value.cpp value_check.cpp
    PUBLIC covey_base
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
