find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

covey_library(sim
    SOURCES air.cpp camera_rig.cpp carry_over.cpp flock.cpp life.cpp members.cpp profile.cpp stepper.cpp surroundings.cpp world.cpp
            cloth/cloth_plan.cpp cloth/cloth_solver.cpp cloth/drape.cpp cloth/draper.cpp
            collision/collide.cpp collision/distance_field.cpp collision/parting.cpp collision/placed_mesh.cpp
            collision/solid.cpp collision/solids_in_place.cpp collision/triangle_tree.cpp
            navigation/nav_builder.cpp navigation/nav_mesh.cpp
            compile/compile.cpp compile/compile_goals.cpp compile/compile_machine.cpp compile/linker.cpp
            neighbors/grid.cpp neighbors/grid_sums.cpp neighbors/nearest_sums.cpp neighbors/plain_sums.cpp
            neighbors/point_tree.cpp
            particles/emission.cpp particles/emitter_plan.cpp particles/flight.cpp particles/launch.cpp
            states/actions.cpp states/conditions.cpp states/decide.cpp states/mailbox.cpp
            steering/abilities.cpp steering/avoid.cpp steering/bounds.cpp steering/detour.cpp steering/flocking.cpp
            steering/motion.cpp steering/path_goals.cpp steering/route.cpp steering/steer.cpp steering/thrown.cpp
            steering/landing.cpp steering/mesh_detour.cpp steering/navigate.cpp steering/sling.cpp steering/travel.cpp
            steering/following.cpp steering/walking.cpp
    PUBLIC covey_assets covey_scene
    PRIVATE fmt::fmt hwy::hwy ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
# A kernel includes itself, so it cannot share a unit with other files.
set_source_files_properties(cloth/cloth_solver.cpp neighbors/grid_sums.cpp neighbors/nearest_sums.cpp steering/flocking.cpp steering/following.cpp
    steering/motion.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway builds each kernel once for each SimdLevel, and for no other target.
target_compile_definitions(covey_sim PRIVATE HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(NOT MSVC)
    target_compile_options(covey_sim PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-trapping-math)
endif()
