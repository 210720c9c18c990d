covey_library(base
    SOURCES color.cpp curve.cpp hash.cpp placement.cpp problem.cpp random.cpp simd_level.cpp trig.cpp version.cpp
            workers.cpp
    PUBLIC glm::glm
    PRIVATE fmt::fmt hwy::hwy TBB::tbb PkgConfig::sleef PkgConfig::xxhash)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS COVEY_VERSION="${PROJECT_VERSION}")
