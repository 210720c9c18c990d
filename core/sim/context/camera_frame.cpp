#include "core/sim/context/camera_frame.h"

#include "core/geometry/view.h"

namespace covey {
namespace {

AffineTransform eyeInTick(const WorldState& world, EntityIndex camera, bool isAhead) {
    const Attachment& attachment = world.entity(camera).attachment;
    AffineTransform eye = world.place(attachment, &Flock::before);
    const Flock* carriers = world.flockUnder(attachment);
    if (isAhead && !carriers && !attachment.hasJumped) eye = attachment.local;
    if (isAhead && carriers && carriers->count() > 0)
        eye.origin += carriers->before[Members::Velocity][carriers->leaderSlot] * world.plan->dt;
    return View::through(world.aimed(camera, eye, isAhead ? 2 : 1), {}, {}).eye;
}

}  // namespace

CameraFrame::CameraFrame(const WorldState& world, EntityIndex camera, const FrameRegion& region, bool isAhead)
    : eye_(eyeInTick(world, camera, isAhead)),
      isOrthographic_(known(world.entity(camera)->camera).projection == Projection::Orthographic),
      low_(region.left, region.bottom),
      high_(region.right, region.top) {
    const Camera& lens = known(world.entity(camera)->camera);
    const float aspect = world.parameters.settings().aspect();
    half_ = Vec2(aspect, 1) * (isOrthographic_ ? lens.height / 2 : lens.halfHeight(aspect));
    const auto sideAt = [&](Vec2 place, Vec3 toward, bool isEdge) {
        const Vec3 origin = pointAt(place, 0);
        return Side{origin, glm::normalize(across(toward, glm::normalize(pointAt(place, 1) - origin))), isEdge};
    };
    sides_ = {sideAt({low_.x, 0.5F}, eye_.x, low_.x <= 0), sideAt({high_.x, 0.5F}, -eye_.x, high_.x >= 1),
              sideAt({0.5F, low_.y}, eye_.y, low_.y <= 0), sideAt({0.5F, high_.y}, -eye_.y, high_.y >= 1)};
}

Vec3 CameraFrame::pointAt(Vec2 place, float depth) const {
    return eye_.point({(place * 2.F - 1.F) * half_ * (isOrthographic_ ? 1 : depth), -depth});
}

Vec2 CameraFrame::placeOf(Vec3 point) const {
    const Vec2 offset(glm::dot(point - eye_.origin, eye_.x), glm::dot(point - eye_.origin, eye_.y));
    return (offset / (half_ * (isOrthographic_ ? 1 : depthOf(point))) + 1.F) / 2.F;
}

std::array<Vec3, 5> CameraFrame::outlineAt(float depth) const {
    return {pointAt(low_, depth), pointAt({high_.x, low_.y}, depth), pointAt(high_, depth),
            pointAt({low_.x, high_.y}, depth), pointAt(low_, depth)};
}

}  // namespace covey
