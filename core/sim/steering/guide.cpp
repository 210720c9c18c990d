#include "core/sim/steering/guide.h"

#include "core/sim/context/sight.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {

Guide::Guide(const Frame& moment, const View& view, const Flock& members, std::size_t memberSlot, DebugLines& lines)
    : frame(&moment),
      flock(&members),
      slot(memberSlot),
      debugLines(&lines),
      pose(MemberView(moment, members).pose(slot)),
      view_(&view) {}

void Guide::circle(float radius) const {
    if (radius == everywhere || drawsOnlySight) return;
    const Plane plane = flock->parameters.agent.plane;
    const Vec3 second = plane == Plane::Xz ? modelFront : worldUp;
    debugLines->ellipse(pose.origin, (plane == Plane::None ? view_->eye.x : Vec3(1, 0, 0)) * radius,
                        (plane == Plane::None ? view_->eye.y : second) * radius);
}

void Guide::levelCircle(Vec3 center, float radius) const {
    const Vec3 up = flock->parameters.agent.levelUp();
    const Vec3 u = anyPerpendicular(up) * radius;
    debugLines->ellipse(pose.origin + across(center - pose.origin, up), u, glm::cross(up, u));
}

std::optional<Vec3> Guide::targetOrNothing(std::optional<std::size_t> targetIndex) const {
    const std::vector<Vec3> nearest = targetIndex ? nearestOf(*targetIndex, 1, everywhere) : std::vector<Vec3>();
    return nearest.empty() ? std::nullopt : std::optional(nearest.front());
}

void Guide::cone(float degrees, float length) const {
    if (flock->parameters.agent.plane == Plane::None) {
        debugLines->cone(pose.origin, pose.z, degrees, length);
        return;
    }
    constexpr int pieces = 24;
    std::vector<Vec3> fan{pose.origin};
    for (int piece = 0; piece <= pieces; ++piece) {
        const SinCos turn = sinCosDegrees(degrees * (double(piece) / pieces - 0.5));
        fan.push_back(pose.point(Vec3(turn.sin, 0, turn.cos) * length));
    }
    fan.push_back(pose.origin);
    debugLines->polyline(fan);
}

void Guide::sight(float degrees, float length) const {
    if (std::ranges::count(sights_, Vec2(degrees, length)) > 0) return;
    sights_.emplace_back(degrees, length);

    const Vec3 eyes = pose.origin + toEyes(*flock, flock->index[slot]);
    // A walker's is drawn on the ground, where it can be read against the walls.
    const Vec3 from =
        pose.origin - worldUp * (flock->parameters.walking ? 0.9F * flock->parameters.radiusOf(flock->index[slot]) : 0);
    const int pieces = int(degrees / 2) + 1;
    const bool isFlat = flock->parameters.agent.plane != Plane::None;

    for (int fan = 0; fan < (isFlat ? 1 : 2); ++fan) {
        std::vector<Vec3> outline;
        for (int piece = 0; piece <= pieces; ++piece) {
            const SinCos turn = sinCosDegrees(degrees * (double(piece) / pieces - 0.5));
            const Vec3 ray = ((fan == 0 ? pose.x : pose.y) * turn.sin + pose.z * turn.cos) * length;
            const auto first = solids->firstHiding(eyes, eyes + ray, flock->plan->entity, std::nullopt);
            outline.push_back(from + ray * (first ? first->first : 1));
        }
        if (degrees < 360) outline.insert(outline.end(), {from, outline.front()});
        debugLines->polyline(outline);
    }
}

void Guide::feeler(float seconds) const {
    const Vec3 tip = pose.origin + MemberView(*frame, *flock).velocity(slot) * seconds;
    debugLines->pen(LineStyle::Volume).line(pose.origin, tip);
    debugLines->pen(LineStyle::Volume, 5).dot(tip);
}

void Guide::frameRegion(EntityIndex camera, const FrameRegion& region) const {
    const CameraFrame part(world(), camera, region);
    debugLines->polyline(part.outlineAt(std::max(part.depthOf(pose.origin), 1.F)));
}

void Guide::linesTo(std::span<const Vec3> points) const {
    for (const Vec3 point : points) debugLines->line(pose.origin, point);
}

void Guide::target(std::size_t targetIndex, std::optional<float> range) const {
    debugLines->pen(LineStyle::Volume);
    circle(range.value_or(everywhere));
    linesTo(nearestOf(targetIndex, 1, range.value_or(everywhere)));
}

namespace {

/// The one place that a memory stands for now, or none.
std::vector<Vec3> placesIn(const Recollection& memory, const Frame& frame) {
    if (memory.kind == Recollection::Kind::Place) return {memory.place};
    if (memory.kind != Recollection::Kind::Member) return {};
    const std::optional<MemberView> members = frame.membersOf(memory.member.entity);
    if (!members) return {frame.placeOf(memory.member.entity).origin};
    const std::optional<std::size_t> slot = members->slotOf(memory.member.index);
    return slot ? std::vector{members->pose(*slot).origin} : std::vector<Vec3>();
}

}  // namespace

std::vector<Vec3> Guide::nearestOf(std::size_t targetIndex, std::size_t count, float distance,
                                   float cosHalfView) const {
    const auto placeOf = [&](EntityIndex entity, std::size_t at) {
        const Flock* members = world().flockOf(entity);
        return members ? members->now[Members::Position][at] : frame->placeOf(entity).origin;
    };
    const MemberId self{std::uint32_t(flock->plan->entity), flock->index[slot]};
    if (const auto& column = world().plan->targetIndexes[targetIndex].memory)
        return placesIn(flock->now[*column][slot], *frame);
    NearestList nearest(count, distance);
    for (const EntityIndex entity : world().plan->targetIndexes[targetIndex].entities) {
        const Flock* members = world().flockOf(entity);
        for (std::uint32_t at = 0; at < (members ? members->count() : 1); ++at) {
            const MemberId id{std::uint32_t(entity), members ? members->index[at] : 0};
            const Vec3 offset = placeOf(entity, at) - pose.origin;
            if (nearest.wouldTake(lengthSquared(offset), id) && id != self &&
                glm::dot(offset, pose.z) >= cosHalfView * glm::length(offset))
                nearest.take({lengthSquared(offset), id, at});
        }
    }
    std::vector<Vec3> places;
    for (const NearestList::Entry& other : nearest.entries()) places.push_back(placeOf(other.id.entity, other.slot));
    return places;
}

}  // namespace covey
