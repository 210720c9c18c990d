covey_library(files
    SOURCES asset_watch.cpp emitter_import.cpp export_job.cpp file_outlet.cpp images.cpp input_file.cpp model_files.cpp movie.cpp pack.cpp staging.cpp
            scene_file.cpp whole_file.cpp
    PUBLIC covey_audio covey_formats covey_playback Qt6::Gui
    PRIVATE covey_assets)
