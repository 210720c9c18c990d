covey_library(files
    SOURCES asset_watch.cpp emitter_import.cpp images.cpp input_file.cpp model_files.cpp scene_file.cpp whole_file.cpp
    PUBLIC covey_audio covey_playback Qt6::Gui
    PRIVATE covey_assets covey_formats)
