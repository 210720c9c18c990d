#include "app/render/snapshot/far_lod.h"

#include <limits>
#include "app/render/snapshot/instance_row.h"

namespace covey {

FarLod::Rule FarLod::ruleFor(const Aabb& bounds, const AffineTransform& local, std::size_t members) {
    // A small flock costs little to draw whole.
    constexpr std::size_t fewestMembers = 200;
    constexpr float longestPixels = 5;
    // A creature fills less of its box than a tetrahedron does.
    constexpr float fullness = 0.7F;
    constexpr float never = std::numeric_limits<float>::infinity();
    const Vec3 size = bounds.high - bounds.low;
    const AffineTransform fit =
        local * AffineTransform::from(bounds.center(), {}, glm::max(size * (fullness / 2), 1e-4F));
    if (members < fewestMembers) return {never, fit};
    dependsOnView = true;
    const float pixelsAtOneMeter =
        std::max({size.x, size.y, size.z}) * local.meanScale() * view_.size.y / view_.heightAt(1);
    if (view_.lens.projection == Projection::Perspective) return {pixelsAtOneMeter / longestPixels, fit};
    return {pixelsAtOneMeter < longestPixels ? -never : never, fit};
}

void FarLod::add(const Rule& rule, const AffineTransform& member, const Color& color) {
    InstanceRow(member * rule.fit, color, {}).appendTo(rows);
}

}  // namespace covey
