#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct CloserThan : AboutDistance {
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

struct FartherThan : AboutDistance {
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::CloserThan::table() {
    static const Table table =
        negatable(distanceFields<CloserThan>("closerThan", "Closer than", "The target is closer than a distance."));
    return table;
}

inline const Table& when::FartherThan::table() {
    static const Table table = negatable(
        distanceFields<FartherThan>("fartherThan", "Farther than", "The target is farther than a distance, or gone."));
    return table;
}

}  // namespace covey
