file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/api/[^/]*$")
covey_tests(core_tests ${sources})
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
target_link_libraries(core_tests PRIVATE covey_edit covey_io covey_test_support GTest::gtest_main
                                         PkgConfig::plist ZLIB::ZLIB)
if(COVEY_COMPRESSED_MODELS)
    # The encoders come with covey_assets, which links them in the order that they need.
    target_include_directories(core_tests SYSTEM PRIVATE $<TARGET_PROPERTY:draco::draco,INTERFACE_INCLUDE_DIRECTORIES>
        $<TARGET_PROPERTY:meshoptimizer::meshoptimizer,INTERFACE_INCLUDE_DIRECTORIES>)
else()
    set_source_files_properties(assets/compression_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
gtest_discover_tests(core_tests)

add_subdirectory(api)
