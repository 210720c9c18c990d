#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Spawn : ActionBase {
    std::string source;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::Spawn::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Spawn>::kind(
            "spawn", "Spawn", "Adds a template's members, placed and turned relative to this one.");
        fields
            .add(&Spawn::source, "template", "Template",
                 "A template with an agent or a spawner. The new members take its id and tags.")
            .names(TextKind::Template)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
