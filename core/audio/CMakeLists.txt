pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET fluidsynth)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
# On Windows it has no pkg-config file.
find_library(SOXR_LIBRARY soxr REQUIRED)
find_path(SOXR_HEADERS soxr.h REQUIRED)
set(COVEY_DEFAULT_BANK /usr/share/sounds/sf2/TimGM6mb.sf2 CACHE FILEPATH "The SoundFont of a sound that names none")

covey_library(audio
    PUBLIC covey_assets covey_present
    PRIVATE fmt::fmt PkgConfig::fluidsynth PkgConfig::sndfile ${SOXR_LIBRARY})
target_include_directories(covey_audio SYSTEM PRIVATE ${SOXR_HEADERS})
target_compile_definitions(covey_audio PRIVATE COVEY_DEFAULT_BANK="${COVEY_DEFAULT_BANK}")
