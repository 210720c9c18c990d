#include "core/edit/new_entities.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <unordered_set>

#include "core/playback/orbit.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

using Array = Value::Array;
using Object = Value::Object;

Value::Member transformAt(Vec3 position) { return {"transform", Object{{"position", rounded(position)}}}; }

std::string unusedName(const Scene& scene, std::string_view name) {
    std::unordered_set<std::string_view> used;
    for (const Entity& entity : scene.entities) used.insert(entity.label());
    std::string candidate(name);
    for (int number = 2; used.contains(candidate); ++number) candidate = fmt::format("{} {}", name, number);
    return candidate;
}

}  // namespace

std::string randomId(std::string_view stem) {
    constexpr std::string_view symbols = "23456789abcdefghjkmnpqrstuvwxyz";
    std::random_device device;
    std::string id = std::string(stem) + '-';
    for (int i = 0; i < 4; ++i) id += symbols[device() % symbols.size()];
    return id;
}

Value rounded(Vec3 vector) {
    const auto part = [](double meters) { return std::round(meters * 100) / 100; };
    return Array{part(vector.x), part(vector.y), part(vector.z)};
}

Entity newEntity(const Scene& scene, std::string_view name, Value components) {
    std::string stem(name);
    std::ranges::transform(stem, stem.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; });
    std::string id = randomId(stem);
    while (scene.find(id)) id = randomId(stem);
    return canonicalEntity(
        Entity(Object{{"id", id}, {"name", unusedName(scene, name)}, {"components", std::move(components)}}), {});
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
