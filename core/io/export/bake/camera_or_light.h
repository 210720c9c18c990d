#pragma once

#include "core/io/export/bake/trs.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// A camera or a light at one moment. It looks along its -Z.
struct CameraOrLightSample {
    Trs trs;
    /// A camera's degrees or meters from the bottom of its picture to the top; a spot's whole cone, in degrees.
    float opening = 0;
    Vec3 color{0};  ///< Linear.
    /// W/m² from a directional light, and W/sr from the others, where pi W/m² show a surface in its full color.
    float intensity = 0;
    float focus = 0;     ///< A camera's, in meters.
    float aperture = 0;  ///< A camera's f-number, or 0 if all is sharp.
    std::uint32_t hasJumped = 0;
};

/// A camera or a light.
struct CameraOrLight {
    enum class Kind : std::uint8_t { Perspective, Orthographic, Directional, Point, Spot };

    // A camera's.

    static constexpr float nearest = 0.1F;
    static constexpr float farthest = 10'000;

    // Where a scene has no camera, or no light, those of the player stand in.
    static CameraOrLight standInCamera(const DrawList& start);
    static CameraOrLight standInLight();

    static Kind kindOf(const Camera& camera);
    static Kind kindOf(const Light& light);

    bool isCamera() const { return kind == Kind::Perspective || kind == Kind::Orthographic; }

    Kind kind = Kind::Perspective;
    std::optional<EntityIndex> entity;  ///< Its position in the bake's list.
    CameraOrLightSample standIn;        ///< If it has no entity, or while that is not in the scene.
};

CameraOrLightSample eyeSampleOf(const AffineTransform& placement, const Camera& lens);
CameraOrLightSample eyeSampleOf(const AffineTransform& placement, const Light& light);

}  // namespace covey
