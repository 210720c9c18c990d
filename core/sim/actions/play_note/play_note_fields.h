#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct PlayNote : ActionBase {
    std::string sound;
    int note = 60;
    int velocity = 100;
    float seconds = 1;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::PlayNote::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<PlayNote>::kind("playNote", "Play note", "Plays a note where this member is.");
        fields.add(&PlayNote::sound, "sound", "Sound", "The entity whose Sound component plays the note.")
            .names(TextKind::Sound)
            .noneMeans("This entity");
        fields.add(&PlayNote::note, "note", "Note", "The pitch as a MIDI note number. 60 is middle C.")
            .limits(0, 127)
            .slider(0, 127)
            .headsItem();
        fields.add(&PlayNote::velocity, "velocity", "Velocity", "How hard the note is played.")
            .limits(1, 127)
            .slider(1, 127);
        fields.add(&PlayNote::seconds, "seconds", "Length", "How long the note is held.")
            .unit("s")
            .limits(0.01, 600)
            .slider(0.05, 4);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
