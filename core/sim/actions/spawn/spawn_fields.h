#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Spawn : ActionBase {
    std::string source;
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const Table& act::Spawn::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Spawn>::kind("spawn", "Spawn",
                                                "Adds a template's members, placed and turned relative to this one.");
        fields
            .add(&Spawn::source, "template", "Template",
                 "A template with an agent or a spawner. Its new members go by its id and tags.")
            .names(TextKind::Template)
            .headsItem();
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
