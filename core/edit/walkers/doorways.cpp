#include "core/edit/walkers/doorways.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/edit/walkers/floors.h"
#include "core/geometry/solid.h"
#include "core/present/view/picking.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

/// In meters. Faces this close touch, and a piece this thin is dropped.
constexpr float sliver = 0.015F;
/// A wall of more than this many door heights keeps a lintel.
constexpr float lintelFrom = 1.4F;

/// Whether keys or an agent move it or change its shape, so that no one cut would hold.
bool movesInPlay(const ResolvedScene& scene, const ResolvedEntity& entity) {
    const auto reshapes = [](const Track& track) {
        return track.field.starts_with("transform.") || track.field.starts_with("obstacle.size") ||
               track.field == "obstacle.shape";
    };
    const std::optional<Animation>& animation = entity->animation;
    return entity.attachment.carrier || (animation && std::ranges::any_of(animation->tracks, reshapes)) ||
           (entity.parent && movesInPlay(scene, scene.entities[*entity.parent]));
}

std::optional<UprightBox> cuttableBox(const DrawList& list, const std::vector<bool>& ignored, EntityIndex index) {
    const ResolvedEntity& entity = list.entity(index);
    if ((index < ignored.size() && ignored[index]) || !entity->obstacle || entity.ownerId() != entity.id ||
        movesInPlay(list.scene(), entity))
        return std::nullopt;
    return UprightBox::of(entity, entity.start);
}

float snappedTo(float meters, float step) { return step > 0 ? std::round(meters / step) * step : meters; }

/// A box within a wall, in the wall's own space.
struct WallPiece {
    std::string_view name;  ///< Empty if it goes by the wall's.
    Vec3 middle;
    Vec3 size;
};

std::vector<WallPiece> piecesAround(UprightBox box, const Doorway& doorway) {
    const Vec3 span = glm::abs(box.offsetOf(doorway.to) - box.offsetOf(doorway.from));
    if (span[box.through] > span[box.along]) std::swap(box.along, box.through);
    const auto heightOf = [&](float y) { return (y - box.place.origin.y) / box.step(box.up).y; };
    const float half = box.size[box.along] / 2;
    const auto reachOf = [&](Vec3 jamb) { return std::clamp(box.place.inverse().point(jamb)[box.along], -half, half); };
    const float left = std::min(reachOf(doorway.from), reachOf(doorway.to));
    const float right = std::max(reachOf(doorway.from), reachOf(doorway.to));

    std::vector<WallPiece> pieces;
    const auto add = [&](std::string_view name, float start, float end, float low, float high) {
        if ((end - start) * glm::length(box.step(box.along)) < sliver || high - low < sliver) return;
        WallPiece& piece = pieces.emplace_back(WallPiece{name, Vec3(0), box.size});
        piece.middle[box.along] = (start + end) / 2;
        piece.size[box.along] = end - start;
        piece.middle[box.up] = heightOf((low + high) / 2);
        piece.size[box.up] = std::abs(heightOf(high) - heightOf(low));
    };
    add({}, -half, left, box.bottom(), box.top());
    add({}, right, half, box.bottom(), box.top());
    add("Lintel", left, right, doorway.from.y + doorway.height, box.top());
    // What is under the ground would never be seen.
    if (doorway.from.y > sliver) add("Sill", left, right, box.bottom(), doorway.from.y);
    return pieces;
}

/// Whether moving its origin moves nothing but its box.
bool isOnlyABox(const Scene& scene, const ResolvedEntity& wall) {
    const auto isPlain = [](const Value::Member& component) {
        return component.key == "transform" || component.key == "obstacle" || component.key == "properties" ||
               component.key == "animation" || !component.value.isObject();
    };
    return wall.children.empty() && std::ranges::all_of(wall.written->members(), isPlain) &&
           std::ranges::count(scene.entities, wall.id, &Entity::parent) == 0;
}

bool animates(const Value& track, std::string_view component) {
    return track["field"].text().starts_with(std::string(component) + ".");
}

/// A child of the wall that has only its tags and its obstacle, with the properties and keys that this may use.
Value boxChildOf(const Entity& written, const ResolvedEntity& wall) {
    Value child = Value::Object{{"parent", wall.id}};
    if (const Value* tags = written.json().find("tags")) child.edit("tags") = *tags;
    for (const std::string_view key : {"properties", "obstacle"})
        if (const Value& component = (*wall.written)[key]; component.isObject())
            child.edit("components").edit(key) = component;
    const Value& animation = (*wall.written)["animation"];
    Value::Array tracks = animation["tracks"].items();
    std::erase_if(tracks,
                  [](const Value& track) { return !animates(track, "obstacle") && !animates(track, "properties"); });
    if (!tracks.empty()) (child.edit("components").edit("animation") = animation).edit("tracks") = std::move(tracks);
    return child;
}

/// The wall loses its obstacle, and the keys on that.
Result<Scene> withoutBox(const Scene& scene, const ResolvedEntity& wall) {
    const Result<Scene> without = withoutComponent(scene, wall.id, "obstacle");
    Value::Array tracks = (*wall.written)["animation"]["tracks"].items();
    const bool hadKeys = std::erase_if(tracks, [](const Value& track) { return animates(track, "obstacle"); }) > 0;
    return without && hadKeys ? withField(*without, wall.id + ".animation.tracks", Value(std::move(tracks))) : without;
}

Result<Scene> withWallCut(Scene scene, const ResolvedEntity& wall, const std::vector<WallPiece>& pieces) {
    const Entity written = *scene.find(wall.id);
    const bool isReplaced = isOnlyABox(scene, wall);
    if (isReplaced && pieces.empty()) return withoutEntities(std::move(scene), {wall.id});
    const AffineTransform space = isReplaced ? wall.transform.placement() : AffineTransform{};
    const Value inherited = isReplaced ? SceneIndex(scene).inherited(written) : Value();

    NameGiver names(scene);
    std::vector<Entity> boxes;
    boxes.reserve(pieces.size());
    for (const WallPiece& piece : pieces) {
        Value json = isReplaced ? written.json() : boxChildOf(written, wall);
        // The first takes the wall's place, so that what refers to the wall still finds one.
        if (!isReplaced || !boxes.empty()) {
            const std::string_view name = piece.name.empty() ? std::string_view(written.label()) : piece.name;
            json.edit("id") = names.idLike(name);
            json.edit("name") = names.nameLike(name);
            json.erase("importedFrom");
        }
        json.edit("components").edit("transform").edit("position") = roundedFinely(space.point(piece.middle));
        json.edit("components").edit("obstacle").edit("size") = roundedFinely(piece.size);
        boxes.push_back(canonicalEntity(Entity(std::move(json)), inherited));
    }
    const auto place = std::ranges::find(scene.entities, wall.id, &Entity::id);
    scene.entities.insert(isReplaced ? scene.entities.erase(place) : place + 1, boxes.begin(), boxes.end());
    return isReplaced ? Result<Scene>(std::move(scene)) : withoutBox(scene, wall);
}

}  // namespace

AffineTransform Doorway::space() const {
    const Vec3 half = (to - from) / 2.F;
    return {half, worldUp * (height / 2), unitOr(glm::cross(half, worldUp), modelFront) * (thickness / 2),
            from + half + worldUp * (height / 2)};
}

std::optional<WallSpot> WallSpot::under(const DrawList& list, const std::vector<bool>& ignored, const View& view,
                                        Vec2 pixel) {
    const std::optional<Vec3> point = surfaceUnder(list, ignored, view, pixel);
    if (!point) return std::nullopt;
    const WalkerScale scale = WalkerScale::of(list).value_or(WalkerScale{});
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        std::optional<UprightBox> box = cuttableBox(list, ignored, index);
        if (!box || !box->isTall(scale)) continue;
        // How far outside each pair of faces the point is.
        const Vec3 beyond =
            glm::abs(box->offsetOf(*point)) - Vec3(box->meters(0), box->meters(1), box->meters(2)) / 2.F;
        if (std::abs(largestPart(beyond)) > sliver) continue;
        if (!box->isWall(scale)) {
            // A block is cut through the side that is pointed at, and its top is a floor.
            if (beyond[box->up] > -sliver) continue;
            if (beyond[box->along] > beyond[box->through]) std::swap(box->along, box->through);
        }
        if (box->meters(box->along) <= scale.doorWidth() + sliver) continue;
        const float floor = floorHeightBelow(list, ignored, *point - view.rayAt(pixel).direction * (2 * sliver));
        // A wall that hardly rises above that floor belongs to the storey below.
        const bool isOnFloor = floor > box->bottom() && box->top() - floor > scale.height / 4;
        return WallSpot{list.entity(index).id, *box, *point, isOnFloor ? floor : box->bottom(), scale};
    }
    return std::nullopt;
}

Vec3 WallSpot::foot() const {
    const Vec3 inward = box.direction(box.through) * (box.isWall(scale) ? box.offsetOf(point)[box.through] : 0);
    return {point.x - inward.x, floor, point.z - inward.z};
}

std::optional<Vec3> WallSpot::metBy(const Ray& ray, float margin) const {
    const std::optional<Solid> solid = Solid::placed({SolidShape::Box, box.size}, box.place);
    if (!solid) return std::nullopt;
    const Vec3 reach = ray.direction * (glm::distance(ray.origin, box.place.origin) + box.meters(box.along) +
                                        box.meters(box.up) + box.meters(box.through) + margin);
    for (const Solid& target : {*solid, solid->grown(margin, Vec3(1))})
        if (const std::optional<Solid::Hit> hit = target.sweep(ray.origin, reach))
            return ray.origin + reach * hit->share;
    return std::nullopt;
}

Doorway WallSpot::doorwayTo(Vec3 end, float snap) const {
    const Vec3 along = box.direction(box.along);
    const float half = box.meters(box.along) / 2;
    // Steps count from the world's origin, so that they are the grid's on a wall that follows the grid.
    const float middle = glm::dot(box.place.origin, along);
    const auto reachOf = [&](Vec3 at) {
        return std::clamp(snappedTo(middle + box.offsetOf(at)[box.along], snap > 0 ? snap : 0.01F) - middle, -half,
                          half);
    };
    float first = reachOf(point);
    float second = reachOf(end);
    if (std::abs(second - first) < std::max(2 * scale.radius, sliver)) {
        // It keeps clear of the walls that meet this one's ends, where there is room.
        const float room = std::max(half - scale.doorWidth() / 2 - scale.wallThickness(), 0.F);
        first = std::clamp(first, -room, room) - scale.doorWidth() / 2;
        second = first + scale.doorWidth();
    }
    const Vec3 base{box.place.origin.x, floor, box.place.origin.z};
    const float wallHeight = box.top() - floor;
    return {base + along * first, base + along * second, box.meters(box.through),
            wallHeight > lintelFrom * scale.doorHeight() ? scale.doorHeight() : wallHeight};
}

std::vector<std::string> wallsAcross(const DrawList& list, const std::vector<bool>& ignored, const WallSpot& spot,
                                     const Doorway& doorway) {
    std::vector<std::string> ids{spot.id};
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const std::optional<UprightBox> box = cuttableBox(list, ignored, index);
        if (!box || !box->isWall(spot.scale) || list.entity(index).id == spot.id) continue;
        const Vec3 from = box->offsetOf(doorway.from);
        const Vec3 to = box->offsetOf(doorway.to);
        const float aside = std::max(std::abs(from[box->through]), std::abs(to[box->through]));
        const float half = box->meters(box->along) / 2 - sliver;
        const bool isParallel = std::abs(to[box->through] - from[box->through]) < 0.1F * doorway.width();
        if (isParallel && aside < (box->meters(box->through) + doorway.thickness) / 2 + spot.scale.radius &&
            std::min(from[box->along], to[box->along]) < half && std::max(from[box->along], to[box->along]) > -half &&
            box->top() > doorway.from.y + sliver && box->bottom() < doorway.from.y + doorway.height - sliver)
            ids.push_back(list.entity(index).id);
    }
    return ids;
}

std::optional<Doorway> doorwayAround(const DrawList& list, const std::vector<bool>& ignored, Vec3 point) {
    const WalkerScale scale = WalkerScale::of(list).value_or(WalkerScale{});
    std::vector<Doorway> ends;  // Each runs from the end of a wall to beside the point.
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const std::optional<UprightBox> box = cuttableBox(list, ignored, index);
        if (!box || !box->isWall(scale) || box->bottom() > point.y + sliver || box->top() < point.y + sliver) continue;
        const Vec3 offset = box->offsetOf(point);
        const float half = box->meters(box->along) / 2;
        const float beyond = std::abs(offset[box->along]) - half;
        if (beyond <= 0 || std::abs(offset[box->through]) > box->meters(box->through) / 2 + scale.radius) continue;
        const Vec3 way = box->direction(box->along) * std::copysign(1.F, offset[box->along]);
        const Vec3 jamb = Vec3(box->place.origin.x, point.y, box->place.origin.z) + way * half;
        if (beyond < 3 * scale.doorWidth())
            ends.push_back({jamb, jamb + way * beyond, box->meters(box->through), box->top() - point.y});
    }
    std::ranges::sort(ends, {}, &Doorway::width);
    for (const Doorway& other : ends)
        if (glm::dot(ends[0].to - ends[0].from, other.to - other.from) < -0.99F * ends[0].width() * other.width() &&
            ends[0].width() + other.width() <= 3 * scale.doorWidth())
            return Doorway{ends[0].from, other.from, other.thickness, other.height};
    return std::nullopt;
}

Result<Scene> withDoorway(Scene scene, const ResolvedScene& resolved, const std::vector<std::string>& walls,
                          const Doorway& doorway) {
    for (const std::string& id : walls) {
        const std::optional<EntityIndex> index = scene.find(id) ? resolved.find(id) : std::nullopt;
        const ResolvedEntity* wall = index ? &resolved.entities[*index] : nullptr;
        const std::optional<UprightBox> box = wall ? UprightBox::of(*wall, wall->start) : std::nullopt;
        if (!box) return Problem{id, "a doorway can be cut only through an upright box"};
        Result<Scene> cut = withWallCut(std::move(scene), *wall, piecesAround(*box, doorway));
        if (!cut) return cut;
        scene = std::move(*cut);
    }
    return scene;
}

}  // namespace covey
