get_property(module_tests GLOBAL PROPERTY COVEY_MODULE_TESTS)
covey_tests(core_tests ${module_tests}
    assets/model_test.cpp base/base_test.cpp
    edit/arranging_test.cpp edit/clipping_test.cpp edit/item_edits_test.cpp edit/scene_edits_test.cpp
    formats/csv_test.cpp formats/emitter_import_test.cpp formats/pinned_motion_test.cpp
    present/view_test.cpp run/input_test.cpp run/runner_test.cpp run/seeking_test.cpp
    scene/field_access_test.cpp scene/limits_test.cpp scene/machine_check_test.cpp scene/resolve_test.cpp scene/scene_json_test.cpp
    sim/animation_test.cpp sim/cloth_test.cpp sim/crowds_test.cpp sim/meshes_test.cpp sim/walking_test.cpp
    sim/bounds_test.cpp sim/determinism_test.cpp sim/far_away_test.cpp sim/goals_test.cpp sim/long_runs_test.cpp sim/motion_test.cpp sim/neighbors_test.cpp
    sim/obstacles_test.cpp sim/particles_test.cpp sim/route_test.cpp sim/samples_test.cpp sim/spawn_test.cpp
    sim/states_test.cpp)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
target_link_libraries(core_tests PRIVATE covey_edit covey_formats covey_test_support GTest::gtest_main PkgConfig::plist ZLIB::ZLIB)
gtest_discover_tests(core_tests)

add_subdirectory(api)

# Apart, because it replaces the allocator.
covey_tests(cost_tests sim/cost_test.cpp)
target_link_libraries(cost_tests PRIVATE covey_test_support GTest::gtest_main)
gtest_discover_tests(cost_tests)
