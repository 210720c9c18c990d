// A cloth takes as many substeps as its springs need, however many vertices it has. Only a spring that is so stiff that
// it is rigid to the eye is held to that stiffness, which bounds the work.

#include <algorithm>
#include <cmath>

#include "core/sim/cloth_grid.h"

namespace covey {
namespace {

/// Substeps in a second, for each vertex along the longer side. With n such vertices, the stiffest spring that `fit`
/// leaves is k = 0.12 (640 n)², and a cloth of them that hangs at 9.81 m/s² stretches by 9.81 n² / 2k, or 0.1 mm.
constexpr double rigidRate = 640;

/// Holds each number to its share of the bound in `Cloth::stableStep`: 2.4 for the springs, 0.8 for their damping and
/// 0.4 for the drag.
void fit(ClothConstants& constants) {
    const float rate = 1 / constants.seconds;
    for (float& stiffness : constants.stiffness) stiffness = std::min(stiffness, 0.12F * rate * rate);
    constants.damping = std::min(constants.damping, 0.02F * rate);
    constants.drag = std::min(constants.drag, 0.2F * rate);
}

}  // namespace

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
    const double rigid =
        std::max<double>(std::ceil(tickSeconds * rigidRate * std::max(cloth.columns, cloth.rows)), manySubsteps);
    const double substeps = cloth.substeps ? std::round(*cloth.substeps) : std::clamp<double>(needed, 1, rigid);

    const Vec2 cell = scaled.spacing();
    const float perMass = 1 / (cloth.mass * cell.x * cell.y);
    const float stretch = cloth.stretch * perMass;
    const float bend = cloth.bend * perMass;
    // A spring stands for a strip of cloth, which is stiffer the wider and shorter it is.
    const float aspect = cell.x / cell.y;
    ClothConstants constants{{stretch / aspect, stretch * aspect, stretch, bend / aspect, bend * aspect},
                             {cell.x, cell.y, glm::length(cell), 2 * cell.x, 2 * cell.y},
                             cloth.damping * std::sqrt(stretch),
                             cloth.drag / cloth.mass,
                             cloth.skinDrag,
                             cloth.gravity,
                             tickSeconds / float(substeps),
                             int(substeps)};
    if (!cloth.substeps && needed > rigid) fit(constants);
    return constants;
}

void ClothConstants::cutInto(int rounds, float tickSeconds) {
    substeps = (substeps + rounds - 1) / rounds;
    seconds = tickSeconds / float(substeps * rounds);
}

}  // namespace covey
