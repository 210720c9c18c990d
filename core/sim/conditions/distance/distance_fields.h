#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct CloserThan : AboutDistance {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

struct FartherThan : AboutDistance {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::CloserThan::descriptor() {
    static const TypeDescriptor descriptor =
        negatable(distanceFields<CloserThan>("closerThan", "Closer than", "The target is closer than a distance."));
    return descriptor;
}

inline const TypeDescriptor& when::FartherThan::descriptor() {
    static const TypeDescriptor descriptor = negatable(
        distanceFields<FartherThan>("fartherThan", "Farther than", "The target is farther than a distance, or gone."));
    return descriptor;
}

}  // namespace covey
