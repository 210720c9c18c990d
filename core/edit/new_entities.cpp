#include "core/edit/new_entities.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "core/geometry/view.h"
#include "core/present/orbit.h"
#include "core/scene/scene_json.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

using Array = Value::Array;
using Object = Value::Object;

Value::Member transformAt(Vec3 position) { return {"transform", Object{{"position", rounded(position)}}}; }

}  // namespace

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

Value rounded(Vec3 vector) {
    const auto part = [](double meters) { return std::round(meters * 100) / 100; };
    return Array{part(vector.x), part(vector.y), part(vector.z)};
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

Entity newEmitter(const Scene& scene, Vec3 position) {
    return newEntity(
        scene, "Emitter",
        Object{transformAt(position),
               {"emitter", Object{{"rate", 120}, {"speed", Array{2, 5}}, {"spread", 30}, {"size", Array{1, 1.8}}}}});
}

Entity newObstacle(const Scene& scene, Vec3 foot) {
    return newEntity(scene, "Obstacle",
                     Object{transformAt(foot + worldUp * (newObstacleSize.y / 2)),
                            {"obstacle", Object{{"size", rounded(newObstacleSize)}}}});
}

Entity newPath(const Scene& scene, const std::vector<Vec3>& points, bool isClosed) {
    Array written(points.size());
    std::ranges::transform(points, written.begin(), rounded);
    return newEntity(
        scene, "Path",
        Object{
            {"path", Object{{"points", written}, {"radius", newPathRadius}, {"closed", isClosed}, {"smooth", true}}}});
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
