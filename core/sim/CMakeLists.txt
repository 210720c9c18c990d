covey_library(sim
    SOURCES compile.cpp members.cpp spawn.cpp stepper.cpp surroundings.cpp world.cpp
            neighbors/grid.cpp neighbors/grid_sums.cpp neighbors/plain_sums.cpp
            particles/particles.cpp
            steering/bounds.cpp steering/flocking.cpp steering/motion.cpp steering/route.cpp steering/steer.cpp
            steering/travel.cpp
    PUBLIC covey_scene
    PRIVATE fmt::fmt hwy::hwy)
# Highway builds each kernel once for each SimdLevel, and for no other target.
target_compile_definitions(covey_sim PRIVATE HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(NOT MSVC)
    target_compile_options(covey_sim PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-trapping-math)
endif()
