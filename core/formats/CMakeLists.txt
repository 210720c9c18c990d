covey_library(formats
    SOURCES bake.cpp csv.cpp model_import.cpp
            take/fixture.cpp take/omissions.cpp take/reel.cpp take/role.cpp take/stance.cpp take/surface.cpp
            take/take.cpp
            glb.cpp glb/glb_clip.cpp glb/glb_file.cpp glb/glb_meshes.cpp
            usd.cpp usd/usd_instancer.cpp usd/usd_surfaces.cpp usd/usd_text.cpp
            emitters/binary_plist_check.cpp emitters/emitter_draft.cpp emitters/emitter_file.cpp emitters/keyed_archive.cpp
            emitters/particle_designer.cpp emitters/property_list.cpp emitters/sprite_kit.cpp
    PUBLIC covey_present covey_run
    PRIVATE fmt::fmt PkgConfig::plist pugixml::pugixml ZLIB::ZLIB)
