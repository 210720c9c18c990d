covey_library(edit
    SOURCES behavior_guides.cpp clipping.cpp emitter_handles.cpp guides.cpp item_edits.cpp new_entities.cpp scene_change.cpp scene_edits.cpp sketch.cpp
    PUBLIC covey_playback
    PRIVATE fmt::fmt)
