covey_library(formats
    SOURCES bake.cpp csv.cpp model_import.cpp
            emitters/binary_plist_check.cpp emitters/emitter_draft.cpp emitters/emitter_file.cpp emitters/keyed_archive.cpp
            emitters/particle_designer.cpp emitters/property_list.cpp emitters/sprite_kit.cpp
    PUBLIC covey_playback
    PRIVATE fmt::fmt PkgConfig::plist pugixml::pugixml ZLIB::ZLIB)
