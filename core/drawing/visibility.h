#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/drawing/shown_lights.h"

namespace covey {

/// Tells what can make no mark on a picture: it is out of view, and so are its shadows and its image in the water.
///
/// The view counts as a quarter wider than it is, since the camera may move on before the picture is drawn.
class Visibility {
public:
    /// All is visible.
    Visibility() = default;
    Visibility(const View& view, std::span<const ShownLight> lights, const Settings& settings);

    bool culls() const { return !frusta_.empty(); }
    /// Of a sphere. It may be true of one that is not seen, but never false of one that is.
    bool mayShow(Vec3 center, float radius) const {
        return !culls() || std::ranges::any_of(frusta_, [&](const Frustum& frustum) {
            return std::ranges::none_of(frustum, [&](const Side& side) { return side.excludes(center, radius); });
        });
    }

private:
    struct Side {
        /// Whether the sphere and all its shadows are outside.
        bool excludes(Vec3 center, float radius) const {
            const float reach = center.y > 0 && floored ? (center.y + radius) * inwardPerHeight : endlessReach;
            return glm::dot(inward, center) + level + radius + reach < lampLevel;
        }

        Vec3 inward{0};  ///< A unit vector. A point's height over the side is dot(`inward`, point) + `level`.
        float level = 0;
        float lampLevel = 0;        ///< The least height of any lamp, or 0. A lamp casts inward what is above it.
        float inwardPerHeight = 0;  ///< How far inward the suns cast a shadow, for each meter that it falls.
        float endlessReach = 0;     ///< Infinite if they cast any inward.
        bool floored = false;       ///< Whether the ground ends every shadow that they cast inward.
    };
    using Frustum = std::array<Side, 5>;

    std::vector<Frustum> frusta_;  ///< The view's, and its image in the water.
};

}  // namespace covey
