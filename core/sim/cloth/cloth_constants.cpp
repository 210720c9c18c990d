#include <algorithm>

#include "core/sim/cloth_grid.h"

namespace covey {

ClothConstants ClothConstants::of(const Cloth& cloth, const AffineTransform& placement, float tickSeconds) {
    const Cloth scaled{.width = std::clamp(cloth.width * glm::length(placement.x), 1e-3F, 1e6F),
                       .height = std::clamp(cloth.height * glm::length(placement.y), 1e-3F, 1e6F),
                       .columns = cloth.columns,
                       .rows = cloth.rows,
                       .mass = cloth.mass,
                       .stretch = cloth.stretch,
                       .bend = cloth.bend,
                       .damping = cloth.damping,
                       .drag = cloth.drag};
    const double needed = std::ceil(tickSeconds / scaled.stableStep());
    const double substeps =
        cloth.substeps ? std::round(*cloth.substeps) : std::clamp<double>(needed, 1, Cloth::mostSubsteps);
    // One that would need more than it gets is slowed by this much, which makes it softer.
    const auto pace = float(cloth.substeps ? 1 : std::min(substeps / needed, 1.0));

    const Vec2 cell = scaled.spacing();
    const float perMass = pace * pace / (cloth.mass * cell.x * cell.y);
    const float stretch = cloth.stretch * perMass;
    const float bend = cloth.bend * perMass;
    // A spring stands for a strip of cloth, which is stiffer the wider and shorter it is.
    const float aspect = cell.x / cell.y;
    return {{stretch / aspect, stretch * aspect, stretch, bend / aspect, bend * aspect},
            {cell.x, cell.y, glm::length(cell), 2 * cell.x, 2 * cell.y},
            cloth.damping * std::sqrt(stretch),
            pace * cloth.drag / cloth.mass,
            cloth.skinDrag,
            cloth.gravity,
            tickSeconds / float(substeps),
            int(substeps)};
}

}  // namespace covey
