#include "core/drawing/shadow_atlas.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/trigonometric.hpp>

#include "core/drawing/mesh_batches.h"

namespace covey {
namespace {

/// Rounds up to one of four steps in each doubling, so that a cascade keeps its texels while things move in it.
float steppedSize(float size) { return std::exp2(std::ceil(4 * std::log2(std::max(size, 1e-3F))) / 4); }

/// A point light's cameras, in the order of `cubeFace` in lamps.glsl.
AffineTransform cubeFaceEye(Vec3 origin, int face) {
    Vec3 back(0);
    Vec3 up(0);
    back[face / 2] = face % 2 == 0 ? -1 : 1;
    up[(face / 2 + 1) % 3] = 1;
    return AffineTransform::facing(origin, back, up);
}

/// In texels. These sizes, and their quarters, are whole in the units of the usual screen scalings.
int largestTileFor(const Viewpoint& viewpoint) {
    if (viewpoint.quality == RenderQuality::Low) return 720;
    return viewpoint.quality == RenderQuality::Best && viewpoint.view.size.y <= 480 ? 960 : 1920;
}

}  // namespace

ShadowAtlas::ShadowAtlas(const MeshBatches& meshes, const Viewpoint& viewpoint, bool hasGround)
    : casters_(meshes.bounds),
      view_(viewpoint.view),
      quality_(viewpoint.quality),
      hasGround_(hasGround),
      subjectDepth_(meshes.subjectDepth.value_or(10)),
      largestTile_(largestTileFor(viewpoint)) {}

TileArea ShadowAtlas::allocate(int texels, int count) {
    if (next_.x + count * texels > 3 * largestTile_) next_ = {0, size_.y};
    const TileArea first{next_, texels};
    next_.x += count * texels;
    size_ = glm::max(size_, {next_.x, next_.y + texels});
    return first;
}

ShadowMap ShadowAtlas::add(const LightSample& light, bool isSun, float clearance) {
    ShadowMap map{light.eye};
    const Aabb casters = casters_.value_or(Aabb{});
    const bool isLow = quality_ == RenderQuality::Low;
    if (!casters_ || !light.light.shadows || (isLow && !isSun)) return map;
    if (light.light.type == LightType::Directional) {
        const float near = steppedSize(subjectDepth_);
        constexpr float endless = 1e9F;
        if (isSun && !isLow)
            addCascades({0, 0.7F * near, 2.2F * near, endless}, largestTile_, map);
        else
            addCascades({0, 3 * near}, isSun ? largestTile_ : largestTile_ / 2, map);
        return map;
    }

    // A cone that is too wide for one tile takes a cube.
    const bool isCube = light.light.type == LightType::Point || light.light.coneAngle > 130;
    const int count = isCube ? 6 : 1;
    map.firstTile = allocate(largestTile_ / (isCube ? 4 : 2), count);
    // The margin is for the filter.
    map.halfWidth = 1.06F * (isCube ? 1 : std::tan(glm::radians(light.light.coneAngle) / 2));
    const float nearest = std::max(clearance * 1.01F, 0.02F);
    const float farthest =
        nearest + 1 + glm::length(glm::max(light.eye.origin - casters.low, casters.high - light.eye.origin));
    const glm::mat4 projection = glm::perspective(2 * std::atan(map.halfWidth), 1.F, nearest, farthest);
    for (int face = 0; face < count; ++face)
        tiles_.push_back(
            {map.firstTile.after(face), isCube ? cubeFaceEye(light.eye.origin, face) : light.eye, projection});
    if (isCube) map.halfWidth = -map.halfWidth;
    return map;
}

void ShadowAtlas::addCascades(const std::vector<float>& depths, int texels, ShadowMap& map) {
    const Aabb casters = casters_.value_or(Aabb{});
    const Vec3 toward = map.eye.z;
    // The tiles lie along the level, so that a low sun wastes none of them on empty air.
    map.eye = AffineTransform::facing(Vec3(0), toward, unitOr(across(worldUp, toward), modelFront));
    const Aabb lit = casters.placed(map.eye.inverse());
    const float margin = 1 + 0.01F * (lit.high.z - lit.low.z);
    map.eye.origin = toward * (lit.high.z + margin);
    const AffineTransform toLight = map.eye.inverse();

    // Shadows fall on the casters and on the ground, which bounds how deep into the view they can be.
    Aabb receivers = casters;
    if (hasGround_ && casters.high.y > 0 && toward.y > 0) {
        const Vec3 fall = toward * (-casters.high.y / std::max(toward.y, 0.02F));
        receivers = receivers.joined({Vec3(casters.low.x + fall.x, 0, casters.low.z + fall.z),
                                      Vec3(casters.high.x + fall.x, 0, casters.high.z + fall.z)});
    }
    const Aabb seen = receivers.placed(view_.eye.inverse());

    map.firstTile = allocate(texels, int(depths.size()) - 1);
    for (std::size_t at = 1; at < depths.size(); ++at) {
        const auto sectionAt = [&](float wanted) {
            const float depth = std::max(std::clamp(wanted, -seen.high.z, -seen.low.z), 0.F);
            const Vec2 half = view_.size / view_.size.y * view_.heightAt(depth) / 2.F;
            return Aabb{{-half, -depth}, {half, -depth}}.placed(toLight * view_.eye);
        };
        const Aabb slice = sectionAt(depths[at - 1]).joined(sectionAt(depths[at]));
        const Vec2 low = glm::clamp(Vec2(slice.low), Vec2(lit.low), Vec2(lit.high));
        const Vec2 high = glm::clamp(Vec2(slice.high), Vec2(lit.low), Vec2(lit.high));
        // The border holds the blur of the outermost shadows.
        const Vec2 wide = (high - low) * 0.55F + 0.01F * glm::length(high - low);
        const Vec2 half(steppedSize(wide.x), steppedSize(wide.y));
        const Vec2 texel = 2.F * half / float(texels);
        const Vec2 middle = glm::round((low + high) / 2.F / texel) * texel;
        map.cascades.emplace_back(middle, half);
        tiles_.push_back({map.firstTile.after(int(at - 1)), map.eye,
                          glm::ortho(middle.x - half.x, middle.x + half.x, middle.y - half.y, middle.y + half.y, 0.F,
                                     lit.high.z - lit.low.z + 2 * margin)});
    }
}

}  // namespace covey
