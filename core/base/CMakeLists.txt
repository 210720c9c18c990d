covey_library(base
    PUBLIC glm::glm
    PRIVATE fmt::fmt hwy::hwy TBB::tbb PkgConfig::sleef PkgConfig::xxhash)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS COVEY_VERSION="${PROJECT_VERSION}")
