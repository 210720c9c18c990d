#include "core/edit/new_entities.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "core/assets/shapes/shapes.h"
#include "core/geometry/view.h"
#include "core/present/view/orbit.h"
#include "core/scene/scene_json.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

using Array = Value::Array;
using Object = Value::Object;

Value::Member transformAt(Vec3 position) { return {"transform", Object{{"position", rounded(position)}}}; }

Value roundedTo(Vec3 vector, double perMeter) {
    // Adding 0 turns -0 into 0.
    const auto part = [&](double meters) { return std::round(meters * perMeter) / perMeter + 0.0; };
    return Array{part(vector.x), part(vector.y), part(vector.z)};
}

Object walkerComponents(Vec3 foot, const WalkerScale& scale) {
    const double drawnScale = scale.height / (personHeightInRadii * std::max(scale.radius, 0.01F));
    return {transformAt(foot + worldUp * scale.radius),
            {"agent", Object{{"radius", scale.radius},
                             {"maxSpeed", scale.scaled(1.4F)},
                             {"plane", "xz"},
                             {"walks", true},
                             {"solid", true}}},
            {"behavior", Object{}},
            {"appearance",
             Object{{"shape", "walker"}, {"color", "#6fd3ff"}, {"scale", std::round(drawnScale * 100) / 100}}}};
}

Entity newBox(const Scene& scene, std::string_view name, const std::string& component, Vec3 foot, Vec3 size) {
    return newEntity(scene, name,
                     Object{transformAt(foot + worldUp * (size.y / 2)), {component, Object{{"size", rounded(size)}}}});
}

}  // namespace

NewSizes NewSizes::among(const std::optional<WalkerScale>& walkers) {
    if (!walkers) return {};
    return {walkers->doorWidth(),
            Vec3(walkers->scaled(1)),
            {walkers->scaled(3), walkers->wallHeight(), walkers->scaled(3)}};
}

std::string randomId(std::string_view stem) {
    constexpr std::string_view symbols = "23456789abcdefghjkmnpqrstuvwxyz";
    std::random_device device;
    std::string id = std::string(stem) + '-';
    for (int i = 0; i < 4; ++i) id += symbols[device() % symbols.size()];
    return id;
}

NameGiver::NameGiver(const Scene& scene) {
    for (const Entity& entity : scene.entities) {
        ids_.insert(entity.id());
        names_.insert(entity.label());
    }
}

std::string idStemOf(std::string_view name) {
    if (name.size() > 5 && name[name.size() - 5] == '-') name.remove_suffix(5);
    std::string stem;
    for (const char c : name)
        if (isId({&c, 1})) stem += c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return stem;
}

std::string NameGiver::idLike(std::string_view name) {
    const std::string stem = idStemOf(name);
    while (true)
        if (const auto [id, isNew] = ids_.insert(randomId(stem.empty() ? "entity" : stem)); isNew) return *id;
}

std::string NameGiver::nameLike(std::string_view name) {
    std::string candidate(name);
    const std::size_t last = name.find_last_not_of("0123456789");
    const std::string_view stem = last < name.size() - 1 && name[last] == ' ' ? name.substr(0, last) : name;
    for (int& number = lastNumbers_.try_emplace(std::string(stem), 1).first->second; !names_.insert(candidate).second;)
        candidate = fmt::format("{} {}", stem, ++number);
    return candidate;
}

Value rounded(Vec3 vector) { return roundedTo(vector, 100); }

Value roundedFinely(Vec3 vector) { return roundedTo(vector, 1e4); }

Entity asChildOf(const Entity& entity, const std::string& parent) {
    Value json = entity.json();
    json.edit("parent") = parent;
    return canonicalEntity(Entity(std::move(json)), {});
}

Entity newEntity(const Scene& scene, std::string_view name, Value components) {
    NameGiver names(scene);
    return canonicalEntity(
        Entity(
            Object{{"id", names.idLike(name)}, {"name", names.nameLike(name)}, {"components", std::move(components)}}),
        {});
}

Entity newAgent(const Scene& scene, Vec3 position) {
    return newEntity(scene, "Agent",
                     Object{transformAt(position),
                            {"agent", Object{{"radius", 0.5}}},
                            {"behavior", Object{}},
                            {"appearance", Object{{"color", "#6fd3ff"}}}});
}

Entity newWalker(const Scene& scene, Vec3 foot, const WalkerScale& scale) {
    return newEntity(scene, "Walker", walkerComponents(foot, scale));
}

Entity newFlock(const Scene& scene, Vec3 position) {
    const Array goals{Object{{"id", "apart"}, {"type", "separate"}, {"weight", 1.5}, {"radius", 2.2}},
                      Object{{"id", "along"}, {"type", "align"}, {"weight", 0.8}, {"radius", 5}},
                      Object{{"id", "together"}, {"type", "cohere"}, {"radius", 8}},
                      Object{{"id", "around"}, {"type", "avoidObstacles"}, {"weight", 2}}};
    // Its bounds keep it in sight. Their floor is the ground, unless it starts below that.
    const float floor = position.y > 0 ? 0 : position.y - 12;
    const float ceiling = position.y + 16;
    return newEntity(
        scene, "Flock",
        Object{transformAt(position),
               {"spawner", Object{{"shape", "sphere"}, {"count", 150}, {"speed", 5}}},
               {"agent", Object{{"radius", 0.35}, {"minSpeed", 5}, {"maxSpeed", 9}, {"maxAcceleration", 20}}},
               {"behavior", Object{{"goals", goals}}},
               {"bounds", Object{{"center", rounded({position.x, (floor + ceiling) / 2, position.z})},
                                 {"size", rounded({70, ceiling - floor, 70})},
                                 {"margin", 5}}},
               {"appearance", Object{{"shape", "bird"}}}});
}

Entity newPaintedFlock(const Scene& scene, Vec3 position) {
    Value json = newFlock(scene, position).json();
    json.edit("components").edit("spawner") = Object{{"shape", "points"}, {"speed", 5}};
    return Entity(std::move(json));
}

Entity newPaintedCrowd(const Scene& scene, Vec3 foot, const WalkerScale& scale) {
    Object components = walkerComponents(foot, scale);
    components.push_back({"spawner", Object{{"shape", "points"}}});
    return newEntity(scene, "Crowd", components);
}

Entity newEmitter(const Scene& scene, Vec3 position) {
    return newEntity(
        scene, "Emitter",
        Object{transformAt(position),
               {"emitter", Object{{"rate", 120}, {"speed", Array{2, 5}}, {"spread", 30}, {"size", Array{1, 1.8}}}}});
}

Entity newObstacle(const Scene& scene, Vec3 foot, const NewSizes& sizes) {
    return newBox(scene, "Obstacle", "obstacle", foot, sizes.obstacle);
}

Entity newVolume(const Scene& scene, Vec3 foot, const NewSizes& sizes) {
    return newBox(scene, "Volume", "volume", foot, sizes.volume);
}

Link linkBetween(Vec3 start, Vec3 end, const WalkerScale& scale) {
    Link link{.end = end - start};
    if (std::abs(link.end.y) > 0.7F * scale.height) link.kind = link.end.y > 0 ? LinkKind::Ladder : LinkKind::Drop;
    return link;
}

Entity newLink(const Scene& scene, Vec3 start, const Link& link) {
    constexpr std::array kinds{"jump", "drop", "ladder"};
    return newEntity(scene, "Link",
                     Object{transformAt(start),
                            {"link", Object{{"kind", kinds.at(std::size_t(link.kind))}, {"end", rounded(link.end)}}}});
}

Entity newPath(const Scene& scene, const std::vector<Vec3>& points, bool isClosed, const NewSizes& sizes) {
    Array written(points.size());
    std::ranges::transform(points, written.begin(), rounded);
    return newEntity(
        scene, "Path",
        Object{{"path",
                Object{{"points", written}, {"radius", sizes.pathRadius}, {"closed", isClosed}, {"smooth", true}}}});
}

Entity newLight(const Scene& scene, Vec3 position) {
    return newEntity(scene, "Light",
                     Object{{"transform", Object{{"position", rounded(position)}, {"rotation", Array{-50, 30, 0}}}},
                            {"light", Object{}}});
}

Entity newCamera(const Scene& scene, const View& view) {
    const Orbit orbit = Orbit::from(view, 1);
    Object lens{{"fieldOfView", view.lens.fieldOfView}};
    if (view.lens.projection == Projection::Orthographic)
        lens = {{"projection", "orthographic"}, {"height", view.lens.height}};
    return newEntity(scene, "Camera",
                     Object{{"transform", Object{{"position", rounded(view.eye.origin)},
                                                 {"rotation", rounded({orbit.pitch, orbit.yaw, 0})}}},
                            {"camera", lens}});
}

}  // namespace covey
