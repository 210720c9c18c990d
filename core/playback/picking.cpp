#include "core/playback/picking.h"

#include <algorithm>
#include "core/playback/looks.h"
#include "core/playback/model_look.h"
#include "core/sim/collision/placed_mesh.h"
#include "core/sim/collision/solid.h"

namespace covey {
namespace {

class Picker {
public:
    Picker(View view, Vec2 pixel) : view_(std::move(view)), pixel_(pixel) {}

    void offerBall(const Pick& pick, float radius) {
        const std::optional<Vec2> at = view_.project(pick.point);
        if (!at) return;
        const float miss = std::max(glm::distance(*at, pixel_) - radius / view_.metersPerPixel(pick.point), 0.F);
        const std::pair rank{miss, view_.depthOf(pick.point)};
        if (rank >= bestRank_) return;
        bestRank_ = rank;
        best = pick;
    }

    void offerLine(EntityIndex entity, Vec3 from, Vec3 to) {
        // The point of the line that passes closest to the pixel's ray.
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 along = across(to - from, ray.direction);
        const float share = glm::dot(ray.origin - from, along) / std::max(lengthSquared(along), negligibleSquared);
        offerBall({entity, std::nullopt, glm::mix(from, to, std::clamp(share, 0.F, 1.F))}, 0);
    }

    void offerCloth(const Frame& frame, EntityIndex entity) {
        const Drape* drape = frame.drapeOf(entity);
        const float radius = drape ? glm::distance(drape->position[0], drape->position[drape->columns + 1]) / 2 : 0;
        for (std::size_t vertex = 0; drape && vertex < drape->position.size(); ++vertex)
            offerBall({entity, std::nullopt, frame.vertex(*drape, vertex)}, radius);
    }

    /// After all the rest: what is small, and in front of it, wins even if the pixel only comes close.
    void offerSolid(EntityIndex entity, const Solid& solid) {
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 reach = ray.direction * (glm::distance(ray.origin, solid.center()) +
                                            glm::distance(solid.center(), solid.bounds().high));
        const std::optional<Solid::Hit> hit = solid.sweep(ray.origin, reach);
        if (hit) offerSurface(entity, ray.origin + reach * hit->share);
    }

    void offerModel(EntityIndex entity, const ModelLook& look, const Placement& place) {
        const Placement placement = place * look.fix;
        const Aabb box = look.figure->bounds.placed(placement);
        const Ray ray = view_.rayAt(pixel_);
        const Vec3 reach = ray.direction * (glm::distance(ray.origin, box.center()) + glm::distance(box.low, box.high));
        const Placement inverse = placement.inverse();
        const auto hit = treeOf(look.figure)->firstCrossing(inverse.point(ray.origin), inverse.vector(reach));
        if (hit) offerSurface(entity, ray.origin + reach * hit->share);
    }

    void offerSurface(EntityIndex entity, Vec3 point) {
        if (!best || view_.depthOf(point) < view_.depthOf(best->point)) best = {entity, std::nullopt, point};
    }

    void offerObstacles(const Frame& frame) {
        for (const EntityIndex index : frame.plan().obstacles) {
            const std::optional<Placement> place = visibleObstacle(frame, index);
            const Obstacle obstacle = frame.scene().entities[index]->obstacle.value_or(Obstacle{});
            if (const std::optional<Solid> solid = place ? Solid::placed(obstacle, *place) : std::nullopt)
                offerSolid(index, *solid);
            if (const std::optional<ModelLook> look = ModelLook::ofObstacle(frame.plan(), index); look && place)
                offerModel(index, *look, *place);
        }
        for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
            const ResolvedEntity& entity = frame.scene().entities[index];
            if (const auto look =
                    entity.mount.carrier || frame.hides(index) ? std::nullopt : ModelLook::ofAppearance(entity))
                offerModel(index, *look, frame.place(entity.mount));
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
    const bool ridesAlong = entity.mount.carrier && entity->emitter;
    const std::optional<Path>& path = entity->path;
    return !ridesAlong && !appearanceOf(entity) && (!path || path->points.size() < 2);
}

std::optional<Pick> pick(const Frame& frame, const View& view, Vec2 pixel) {
    Picker picker(view, pixel);
    for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = frame.scene().entities[index];
        if (frame.hides(index)) continue;
        const float radius = shapeRadius(entity) * entity.mount.local.meanScale();
        if (const Flock* flock = frame.flockOf(index)) {
            for (std::size_t slot = 0; slot < flock->count(); ++slot)
                if (!frame.hidesMember(index, flock->index[slot]))
                    picker.offerBall({index, flock->index[slot], frame.member(*flock, slot).origin}, radius);
        } else if (appearanceOf(entity) && frame.world().isPresent(entity.mount)) {
            picker.offerBall({index, std::nullopt, frame.place(entity.mount).origin}, radius);
        }
        picker.offerCloth(frame, index);
        if (needsMarker(entity)) picker.offerBall({index, std::nullopt, frame.placeOf(index).origin}, 0);
        if (const std::optional<Path>& path = entity->path) {
            const std::vector<Vec3> line = path->polyline(frame.place(entity.geometryMount()));
            for (std::size_t i = 1; i < line.size(); ++i) picker.offerLine(index, line[i - 1], line[i]);
        }
    }
    picker.offerObstacles(frame);
    return picker.best;
}

std::optional<Pick> pickOnly(const Frame& frame, const View& view, Vec2 pixel, EntityIndex entity) {
    std::vector<bool> others(frame.scene().entities.size(), true);
    others[entity] = frame.hides(entity);
    return pick(frame.hiding(others), view, pixel);
}

std::optional<Vec3> surfaceUnder(const Frame& frame, const View& view, Vec2 pixel) {
    Picker picker(view, pixel);
    picker.offerObstacles(frame);
    return picker.best ? std::optional(picker.best->point) : std::nullopt;
}

std::vector<EntityIndex> entitiesIn(const Frame& frame, const View& view, Vec2 corner, Vec2 opposite) {
    const auto isIn = [&](Vec3 point) {
        const std::optional<Vec2> at = view.project(point);
        return at && *at == glm::clamp(*at, glm::min(corner, opposite), glm::max(corner, opposite));
    };
    std::vector<EntityIndex> found;
    for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = frame.scene().entities[index];
        const Flock* flock = frame.flockOf(index);
        const std::optional<Path>& path = entity->path;
        bool isHit = !flock && !path && !entity.mount.carrier && isIn(frame.placeOf(index).origin);
        for (std::size_t slot = 0; flock && !isHit && slot < flock->count(); ++slot)
            isHit = isIn(flock->now[Members::Position][slot]);
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is checked, and the loop above hides that.
        if (path && !isHit) isHit = std::ranges::any_of(path->polyline(frame.place(entity.geometryMount())), isIn);
        if (isHit && !frame.hides(index)) found.push_back(index);
    }
    return found;
}

}  // namespace covey
