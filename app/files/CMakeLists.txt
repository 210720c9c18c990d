find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)

covey_library(files
    SOURCES asset_watch.cpp emitter_import.cpp export_job.cpp file_outlet.cpp image_codec.cpp images.cpp input_file.cpp
            model_files.cpp movie.cpp pack.cpp pack_manifest.cpp runtime.cpp scene_file.cpp staging.cpp system_files.cpp
            used_files.cpp video_encoder.cpp whole_file.cpp work_folder.cpp
    PUBLIC covey_audio covey_formats covey_run covey_present Qt6::Gui
    PRIVATE covey_assets PNG::PNG TIFF::TIFF)
set(COVEY_FONTS /usr/share/fonts/opentype/inter CACHE PATH "The folder of the Inter font, which a runtime carries")
target_compile_definitions(covey_files PRIVATE COVEY_FONTS="${COVEY_FONTS}" COVEY_STARTER="${starter_path}")
