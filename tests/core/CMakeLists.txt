file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/api/[^/]*$")
covey_tests(core_tests ${sources})
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
target_link_libraries(core_tests PRIVATE covey_edit covey_io covey_test_support GTest::gtest_main
                                         PkgConfig::plist ZLIB::ZLIB)
gtest_discover_tests(core_tests)

add_subdirectory(api)
