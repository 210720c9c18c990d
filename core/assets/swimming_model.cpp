#include "core/assets/swimming_model.h"

#include "core/assets/asset_store.h"
#include "core/assets/shapes/swimming.h"

namespace covey {
namespace {

/// `toBody` takes the model to where its spine runs along Z from -1 to 1.
PosedMesh::Shape swayed(PosedMesh::Shape shape, const AffineTransform& toBody, ClipPhase at) {
    constexpr float nudge = 0.01F;
    const SwimmingWave wave{.sweep = 0.24F, .waves = 0.75F, .at = at};
    const AffineTransform fromBody = toBody.inverse();
    for (std::size_t vertex = 0; vertex < shape.positions.size(); ++vertex) {
        const Vec3 point = toBody.point(shape.positions[vertex]);
        const Vec3 moved = wave(point);
        shape.positions[vertex] = fromBody.point(moved);
        // The wave hardly stretches anything, so a normal turns as a short line along it does.
        const Vec3 line = unitOr(toBody.vector(shape.normals[vertex]), Vec3(0)) * nudge;
        if (line != Vec3(0)) shape.normals[vertex] = glm::normalize(fromBody.vector(wave(point + line) - moved));
    }
    return shape;
}

}  // namespace

std::shared_ptr<const PosedMesh> swimmingModelOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& model,
                                                 const AffineTransform& turn) {
    static constexpr float beatSeconds = 0.5F;
    const Aabb box = model->bounds.placed(turn);
    const float half = (box.high.z - box.low.z) / 2;
    if (half < 1e-6F) return model;
    const Vec3 nose = turn.inverse().z;
    return assets.derived<PosedMesh>(std::tuple(model, nose.x, nose.y, nose.z), 16, [&] {
        auto swimmer = std::make_shared<PosedMesh>(*model);
        ClipRoles& roles = swimmer->roles;
        const std::size_t bend = swimmer->clips.size();
        roles.bend = bend;
        swimmer->clips.push_back({"bend", 1});
        if (!roles.swim && !roles.fly && !roles.walk && !roles.run && !roles.other && !roles.idle) {
            roles.swim = roles.madeBeat = swimmer->clips.size();
            swimmer->clips.push_back({"beat", beatSeconds});
        }
        const AffineTransform toBody = AffineTransform::from(-box.center() / half, {}, Vec3(1 / half)) * turn;
        swimmer->shapeAt = [model, toBody, bend](std::size_t clip, float time) {
            if (clip < bend) return model->shapeAt(clip, time);
            return swayed(
                model->rest, toBody,
                clip == bend ? ClipPhase{SwimmerClip::Bend, time} : ClipPhase{SwimmerClip::Beat, time / beatSeconds});
        };
        return swimmer;
    });
}

}  // namespace covey
