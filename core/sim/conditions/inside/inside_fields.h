#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Inside : AboutTarget {
    std::string volume;
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::Inside::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Inside>::kind(
            "inside", "Inside", "Its center, or that of one of a target's members, is inside a volume.");
        fields.add(&Inside::volume, "volume", "Volume", "The entity whose volume is meant.")
            .names(TextKind::Volume)
            .headsItem();
        addTarget(fields, "Who has to be inside. With none, itself.").noneMeans("Itself");
        return negatable(fields);
    }();
    return table;
}

}  // namespace covey
