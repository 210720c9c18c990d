covey_library(edit
    SOURCES behavior_guides.cpp clipping.cpp emitter_handles.cpp explanation.cpp gizmo.cpp guides.cpp item_edits.cpp
            key_edits.cpp new_entities.cpp path_edits.cpp reimport.cpp scene_change.cpp scene_edits.cpp sketch.cpp transform_edits.cpp
            tree_edits.cpp
    PUBLIC covey_playback
    PRIVATE fmt::fmt)
