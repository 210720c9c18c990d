# Library headers take most of the compiler's time, so they are compiled once for each group of targets. A precompiled
# header fits only units with its own options and definitions, which is why there are four groups.


set(standard_headers algorithm array chrono cmath filesystem functional map memory mutex numeric optional ranges set span
    string unordered_map variant vector fmt/format.h glm/common.hpp glm/geometric.hpp glm/trigonometric.hpp glm/vec2.hpp
    glm/vec3.hpp glm/vec4.hpp)
set(qt_headers QAbstractListModel QDir QGuiApplication QImage QProcess QQmlEngine QQuickItem QQuickWindow QSettings
    QThread QTimer future)

# covey_precompile(NAME HEADERS header... FOR target... [LINKS target...] [OPTIONS option...])
function(covey_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FOR;LINKS;OPTIONS")
    set(provider covey_${name}_headers)
    file(CONFIGURE OUTPUT ${provider}.cpp CONTENT "")
    add_library(${provider} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${provider}.cpp)
    target_link_libraries(${provider} PRIVATE covey_options covey_header_libraries ${arg_LINKS})
    target_compile_options(${provider} PRIVATE ${arg_OPTIONS})
    list(TRANSFORM arg_HEADERS REPLACE ".+" "<\\0>")
    target_precompile_headers(${provider} PRIVATE ${arg_HEADERS})
    foreach(target IN LISTS arg_FOR)
        if(TARGET ${target})
            # A program would otherwise be compiled with -fPIE.
            target_compile_options(${target} PRIVATE -fPIC)
            target_precompile_headers(${target} REUSE_FROM ${provider})
        endif()
    endforeach()
endfunction()

covey_precompile(core HEADERS ${standard_headers}
    FOR covey_base covey_schema covey_scene covey_assets covey_geometry covey_sim covey_run covey_present covey_cache covey_drawing covey_voices covey_hosting covey_edit covey_io covey_transport
        covey_fuzzing fuzz_scene fuzz_recording fuzz_sks fuzz_pex fuzz_plist covey_files covey_convert covey_export covey covey_gather covey_gpu)
if(COVEY_BUILD_TESTS)
    find_package(GTest REQUIRED)
    covey_precompile(test HEADERS ${standard_headers} gmock/gmock.h LINKS GTest::gmock OPTIONS -O0
        FOR core_tests sim_tests cost_tests api_tests format_tests thread_tests covey_program_support)
endif()
if(COVEY_BUILD_PROGRAMS)
    find_package(Qt6 REQUIRED COMPONENTS Quick)
    covey_precompile(qt HEADERS ${standard_headers} ${qt_headers} LINKS Qt6::Quick
        FOR covey_shell covey_render covey_audio_output covey_playback covey_player covey_editor covey-player covey-editor covey_bench)
endif()
if(COVEY_BUILD_PROGRAMS AND COVEY_BUILD_TESTS)
    covey_precompile(qt_test HEADERS ${standard_headers} ${qt_headers} gmock/gmock.h LINKS GTest::gmock Qt6::Quick
        OPTIONS -O0 FOR app_tests ui_tests)
endif()
