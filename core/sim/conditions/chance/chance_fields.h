#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Chance : ConditionBase {
    float perSecond = 0.5F;
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::Chance::table() {
    static const Table table = [] {
        auto fields =
            TableBuilder<Chance>::kind("chance", "Chance", "Holds now and then, at random, for each member apart.");
        fields.add(&Chance::perSecond, "perSecond", "Chance", "How often it holds, on average, at any tick rate.")
            .unit("/s")
            .limits(0)
            .slider(0, 2)
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

}  // namespace covey
