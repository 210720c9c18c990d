covey_library(base PUBLIC covey_header_libraries PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS COVEY_VERSION="${PROJECT_VERSION}")
set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
