#pragma once

#include <optional>

#include "core/base/math/vec.h"

namespace covey {

struct Components;
struct DrawList;

/// Whether its members walk, or are people that keep to the level.
bool isOnFoot(const Components& has);

/// A walker's size, and the sizes of what is built for it, in meters. The default is a person.
struct WalkerScale {
    static constexpr float personHeight = 1.75F;

    float height = personHeight;
    float radius = 0.3F;

    /// That of the scene's most numerous walkers, if it has any.
    static std::optional<WalkerScale> of(const DrawList& list);

    /// What is this long for a person is as long as the result for the walker, to two digits.
    float scaled(float meters) const;
    float wallHeight() const { return scaled(2.5F); }
    float wallThickness() const { return scaled(0.2F); }
    float doorHeight() const { return scaled(2.1F); }
    /// A stout walker gets a wider one.
    float doorWidth() const;
};

}  // namespace covey
