covey_library(edit
    SOURCES clipping.cpp emitter_handles.cpp gizmo.cpp guides.cpp item_edits.cpp
            key_edits.cpp new_entities.cpp path_edits.cpp reimport.cpp scene_change.cpp scene_edits.cpp transform_edits.cpp
            tree_edits.cpp
    PUBLIC covey_present
    PRIVATE fmt::fmt)
