# Choosing notes needs no library, and the web player does it too.
set(choosing active_voices.h voice_allocator.cpp voice_allocator.h)
covey_library(voices SOURCES ${choosing} PUBLIC covey_present)
if(NOT COVEY_BUILD_PROGRAMS)
    return()
endif()

pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET fluidsynth)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
# On Windows it has no pkg-config file.
find_library(SOXR_LIBRARY soxr REQUIRED)
find_path(SOXR_HEADERS soxr.h REQUIRED)
set(COVEY_DEFAULT_BANK /usr/share/sounds/sf2/TimGM6mb.sf2 CACHE FILEPATH "The SoundFont of a sound that names none")

file(GLOB mixing CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
list(REMOVE_ITEM mixing ${choosing})
covey_library(audio
    SOURCES ${mixing}
    PUBLIC covey_voices
    PRIVATE PkgConfig::fluidsynth PkgConfig::sndfile ${SOXR_LIBRARY})
target_include_directories(covey_audio SYSTEM PRIVATE ${SOXR_HEADERS})
target_compile_definitions(covey_audio PRIVATE COVEY_DEFAULT_BANK="${COVEY_DEFAULT_BANK}")
