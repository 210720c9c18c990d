// Finds what is under a pixel, from a DrawList alone, so a click hits what was drawn.

#include "core/present/view/picking.h"

#include <algorithm>

#include "core/assets/posed_mesh.h"
#include "core/assets/shapes/shapes.h"
#include "core/base/sort.h"
#include "core/geometry/placed_mesh.h"
#include "core/present/appearance.h"

namespace covey {
namespace {

bool isIn(const std::vector<bool>& entities, EntityIndex entity) {
    return entity < entities.size() && entities[entity];
}

Shape shapeDrawnBy(const DrawList& list, EntityIndex entity) {
    const InstanceSet* set = list.setOf(entity, InstanceSet::Source::Appearance);
    return set ? set->shape : Shape::None;
}

class Picker {
public:
    Picker(View view, Vec2 pixel) : view_(std::move(view)), pixel_(pixel) {}

    /// The ball is `offset` from the pick's point.
    void offerBall(const Pick& pick, float radius, Vec3 offset = Vec3(0)) {
        const Vec3 center = pick.point + offset;
        const std::optional<Vec2> at = view_.project(center);
        if (!at) return;
        const float miss = std::max(glm::distance(*at, pixel_) - radius / view_.metersPerPixel(center), 0.F);
        const std::pair rank{miss, view_.depthOf(center)};
        if (rank >= bestRank_) return;
        bestRank_ = rank;
        best = pick;
    }

    /// `center` is that of the shape's own sphere, from the pick's point. A person stands well above that, so more
    /// balls are stacked on it.
    void offerShape(const Pick& pick, Shape shape, float radius, Vec3 up, Vec3 center = Vec3(0)) {
        offerBall(pick, radius, center);
        if (shape != Shape::Walker) return;
        for (const float height : {1.F, 2.F, personHeightInRadii - 1.7F})
            offerBall(pick, 0.75F * radius, center + up * (height * radius));
    }

    void offerMembers(const InstanceSet& members, float radius) {
        const Vec3 center = members.model ? Vec3(0) : members.local.vector(members.fit.origin);
        for (const Instance& member : members.instances)
            if (!member.isHidden)
                offerShape({members.entity, member.index, member.pose.origin}, members.shape, radius,
                           member.pose.y * member.size, member.scaledPose().vector(center));
    }

    void offerLine(EntityIndex entity, Vec3 from, Vec3 to) {
        // The point of the line that passes closest to the pixel's ray.
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 along = across(to - from, ray.direction);
        const float share = glm::dot(ray.origin - from, along) / std::max(lengthSquared(along), negligibleSquared);
        offerBall({entity, std::nullopt, glm::mix(from, to, std::clamp(share, 0.F, 1.F))}, 0);
    }

    void offerPolyline(EntityIndex entity, std::span<const Vec3> line) {
        for (std::size_t i = 1; i < line.size(); ++i) offerLine(entity, line[i - 1], line[i]);
    }

    void offerCloth(const ClothSurface& cloth) {
        const float radius = glm::distance(cloth.positions[0], cloth.positions[cloth.size.x + 1]) / 2;
        for (const Vec3 vertex : cloth.positions) offerBall({cloth.entity, std::nullopt, vertex}, radius);
    }

    /// After all the rest: what is small, and in front of it, wins even if the pixel only comes close.
    void offerSolid(const Pick& pick, const Solid& solid) {
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 reach = ray.direction * (glm::distance(ray.origin, solid.center()) +
                                            glm::distance(solid.center(), solid.bounds().high));
        const std::optional<Solid::Hit> hit = solid.sweep(ray.origin, reach);
        if (hit) offerSurface(pick, ray.origin + reach * hit->share);
    }

    void offerModel(const Pick& pick, AssetStore& assets, const InstanceSet& set, const AffineTransform& place) {
        const AffineTransform placement = place * set.fit;
        const Aabb box = set.model->bounds.placed(placement);
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 reach = ray.direction * (glm::distance(ray.origin, box.center()) + glm::distance(box.low, box.high));
        const AffineTransform inverse = placement.inverse();
        const auto hit = treeOf(assets, set.model)->firstCrossing(inverse.point(ray.origin), inverse.vector(reach));
        if (hit) offerSurface(pick, ray.origin + reach * hit->share);
    }

    void offerSurface(const Pick& pick, Vec3 point) {
        if (!best || view_.depthOf(point) < view_.depthOf(best->point)) best = {pick.entity, pick.member, point};
    }

    void offerSurfaceOf(const DrawList& list, const InstanceSet& set, const Instance& instance) {
        const Pick pick{set.entity, set.carrier == set.entity ? std::optional(instance.index) : std::nullopt};
        const AffineTransform place = instance.pose * set.local;
        const std::optional<Obstacle>& obstacle = list.entity(set.entity)->obstacle;
        if (set.model)
            offerModel(pick, *list.assets, set, place);
        else if (const std::optional<Solid> solid = obstacle && set.source == InstanceSet::Source::Obstacle
                                                        ? Solid::placed(*obstacle, place)
                                                        : std::nullopt)
            offerSolid(pick, *solid);
    }

    /// Obstacles, and models that ride on nothing.
    void offerSurfaces(const DrawList& list, const std::vector<bool>& ignored) {
        for (const InstanceSet& set : list.sets) {
            if ((set.carrier && set.source != InstanceSet::Source::Obstacle) || isIn(ignored, set.entity)) continue;
            for (const Instance& instance : set.instances)
                if (instance.isVisible) offerSurfaceOf(list, set, instance);
        }
    }

    std::optional<Pick> best;

private:
    View view_;
    Vec2 pixel_;
    std::pair<float, float> bestRank_{pickPixels, 0};
};

}  // namespace

bool needsMarker(const ResolvedEntity& entity) {
    if (entity->hasMembers()) return entity->members() == 0 && !entity.isSpawned;
    const std::optional<Obstacle>& obstacle = entity->obstacle;
    if ((obstacle && obstacle->visible && (obstacle->shape != SolidShape::Mesh || !obstacle->mesh.empty())) ||
        entity->cloth)
        return false;
    const bool ridesAlong = entity.attachment.carrier && entity->emitter;
    const std::optional<Path>& path = entity->path;
    return !ridesAlong && !isDrawn(entity) && (!path || path->points.size() < 2);
}

std::optional<Pick> pick(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel) {
    Picker picker(view, pixel);
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const ResolvedEntity& entity = list.entity(index);
        if (isIn(ignored, index)) continue;
        const float radius = shapeRadius(entity) * entity.attachment.local.meanScale();
        if (const InstanceSet* members = list.membersOf(index)) {
            picker.offerMembers(*members, radius);
        } else if (isDrawn(entity) && list.poses[index].isPresent) {
            const AffineTransform& place = list.poses[index].place;
            picker.offerShape({index, std::nullopt, place.origin}, shapeDrawnBy(list, index), radius,
                              unitOr(place.y, worldUp));
        }
        if (const ClothSurface* cloth = entity->cloth ? list.clothOf(index) : nullptr) picker.offerCloth(*cloth);
        if (needsMarker(entity)) picker.offerBall({index, std::nullopt, list.poses[index].eye.origin}, 0);
        if (const std::optional<Path>& path = entity->path)
            picker.offerPolyline(index, path->polyline(list.geometrySpace(index)));
        if (const std::optional<Text>& text = entity->text)
            for (const std::vector<Vec3>& line : text->polylines(list.poses[index].place))
                picker.offerPolyline(index, line);
    }
    picker.offerSurfaces(list, ignored);
    return picker.best;
}

std::optional<Pick> pickOnly(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel,
                             EntityIndex entity) {
    std::vector<bool> others(list.poses.size(), true);
    others[entity] = isIn(ignored, entity);
    return pick(list, others, view, pixel);
}

std::optional<Vec3> surfaceUnder(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel) {
    Picker picker(view, pixel);
    picker.offerSurfaces(list, ignored);
    return picker.best ? std::optional(picker.best->point) : std::nullopt;
}

std::vector<std::uint32_t> membersIn(const InstanceSet& set, const View& view, std::span<const Vec2> polygon) {
    std::vector<std::uint32_t> members;
    for (const Instance& member : set.instances) {
        const std::optional<Vec2> at = member.isHidden ? std::nullopt : view.project(member.pose.origin);
        if (!at) continue;
        // The even-odd rule, along a ray to the right.
        bool isInside = false;
        for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
            const Vec2 a = polygon[corner] - *at;
            const Vec2 b = polygon[(corner + 1) % polygon.size()] - *at;
            if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) isInside = !isInside;
        }
        if (isInside) members.push_back(member.index);
    }
    sortRange(members);
    return members;
}

std::vector<EntityIndex> entitiesIn(const DrawList& list, const std::vector<bool>& ignored, const View& view,
                                    Vec2 corner, Vec2 opposite) {
    const auto isInside = [&](Vec3 point) {
        const std::optional<Vec2> at = view.project(point);
        return at && *at == glm::clamp(*at, glm::min(corner, opposite), glm::max(corner, opposite));
    };
    const auto isHit = [&](EntityIndex index) {
        const InstanceSet* members = list.membersOf(index);
        if (members && std::ranges::any_of(members->instances,
                                           [&](const Instance& member) { return isInside(member.pose.origin); }))
            return true;
        if (const std::optional<Path>& path = list.entity(index)->path)
            return std::ranges::any_of(path->polyline(list.geometrySpace(index)), isInside);
        return !list.entity(index).attachment.carrier && isInside(list.poses[index].eye.origin);
    };
    std::vector<EntityIndex> found;
    for (EntityIndex index = 0; index < list.poses.size(); ++index)
        if (!isIn(ignored, index) && isHit(index)) found.push_back(index);
    return found;
}

}  // namespace covey
