#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Touching : AboutTarget {
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::Touching::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Touching>::kind(
            "touching", "Touching", "It ran into an obstacle in the last tick, or its body overlaps an agent's.");
        addTarget(fields, "The obstacles or agents that count. With none, any obstacle.")
            .noneMeans("Any obstacle")
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

}  // namespace covey
