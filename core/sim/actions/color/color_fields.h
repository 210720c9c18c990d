#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct SetColor : ActionBase {
    Color color = Color::rgb(0xff5a4d);
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

struct RestoreColor : ActionBase {
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const Table& act::SetColor::table() {
    static const Table table = [] {
        auto fields = TableBuilder<SetColor>::kind("setColor", "Set color", "Changes this member's color.");
        fields.add(&SetColor::color, "color", "Color", "Its color from now on.").headsItem();
        return fields.finish();
    }();
    return table;
}

inline const Table& act::RestoreColor::table() {
    static const Table table =
        TableBuilder<RestoreColor>::kind("restoreColor", "Restore color", "Goes back to its appearance's color.")
            .finish();
    return table;
}

}  // namespace covey
