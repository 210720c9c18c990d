#pragma once

#include <array>
#include <vector>
#include "core/scene/resolved_scene.h"

namespace covey {

/// The numbers of one substep. Forces are divided by a vertex's mass.
struct Weave {
    /// The springs that leave a vertex, in columns and rows. As many come in from the opposite sides.
    static constexpr std::array<std::array<int, 2>, 5> springs{{{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}}};
    /// In m/s along each axis. It keeps a cloth finite that has been given too few substeps.
    static constexpr float topSpeed = 1e4F;

    std::array<float, springs.size()> stiffness{};
    std::array<float, springs.size()> restLength{};
    float damping = 0;
    float drag = 0;
    float skinDrag = 0;  ///< A share of `drag`.
    float gravity = 0;
    float seconds = 0;
    int substeps = 1;
};

struct ClothPlan {
    ClothPlan(EntityIndex index, const Cloth& written, float dt)
        : entity(index), cloth(&written), tickSeconds(dt), pins(written.pinnedVertices()) {}

    /// For the cloth as this placement stretches it.
    Weave weaveAt(const Placement& placement) const;
    /// How far its vertices stay from an obstacle, so that a curved one does not show between them.
    static float thickness(const Weave& weave) { return 0.005F + 0.2F * weave.restLength[2]; }

    EntityIndex entity;
    const Cloth* cloth;
    float tickSeconds;
    std::vector<std::size_t> pins;
};

}  // namespace covey
