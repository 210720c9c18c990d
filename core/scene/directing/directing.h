// The components with which a shot is directed: a locked take, the layers over it, and the checks that it must pass.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/components/state_machine.h"

namespace covey {

struct Cache {
    std::string file;
    std::string entity;

    static const TypeDescriptor& descriptor();
};

struct Layer {
    std::string id;
    std::vector<int> members;
    Vec3 offset{0};
    float delay = 0;
    float scale = 1;
    bool hide = false;
    std::optional<float> from;
    std::optional<float> to;
    float ease = 0;
    bool muted = false;

    /// How much of it applies at a moment, from 0 to 1, and how fast that changes, in a second.
    struct Weight {
        float share = 0;
        float rate = 0;
    };
    Weight weightAt(double seconds) const;
    /// Of its members, its offset, its delay, its hiding and its times. A cache knows the layers that are in it by
    /// this.
    std::string digest() const;
    /// Whether its members cover other ground than they would without it, or have strides of another length.
    bool changesSteps() const { return !muted && (scale != 1 || (ease > 0 && (offset != Vec3(0) || delay > 0))); }
    /// `ease`, cut so that both ends fit in the range.
    float easeSeconds() const { return from && to ? std::min(ease, (*to - *from) / 2) : ease; }

    static const TypeDescriptor& descriptor();
};

struct Layers {
    std::vector<Layer> layers;

    /// In seconds, at least as long as any member is delayed.
    float totalDelay() const;

    static const TypeDescriptor& descriptor();
};

struct Check {
    std::string id;
    std::vector<Item<ConditionBase>> when;
    float from = 0;
    std::optional<float> to;
    double atLeast = 0;
    double atMost = 1;
    bool muted = false;
    bool hasUnknownCondition = false;  ///< Then it fails.

    static const TypeDescriptor& descriptor();
};

struct Checks {
    std::vector<Check> checks;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
