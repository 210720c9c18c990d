#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Blink : ActionBase {
    float seconds = 1;
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const Table& act::Blink::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Blink>::kind("blink", "Blink", "Makes this member flicker in and out of sight.");
        fields.add(&Blink::seconds, "seconds", "Time", "How long it blinks.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 3)
            .headsItem();
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
