#include "core/io/import/models/model_import.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "core/assets/posed_mesh.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

/// Position, rotation and scale.
using Pose = std::array<Vec3, 3>;
constexpr std::array<const char*, 3> poseKeys{"position", "rotation", "scale"};
constexpr std::size_t mostSamples = 20'000;

/// The angles are those nearest to `near`, so that keys never spin the long way round.
Pose poseOf(const AffineTransform& placement, Vec3 near) {
    Vec3 scale{glm::length(placement.x), glm::length(placement.y), glm::length(placement.z)};
    if (glm::dot(placement.x, glm::cross(placement.y, placement.z)) < 0) scale.x = -scale.x;
    const Vec3 z = unitOr(placement.z, modelFront);
    const Vec3 y = unitOr(across(placement.y, z), anyPerpendicular(z));
    const Vec3 x = glm::cross(y, z);
    const float level = std::hypot(z.x, z.z);
    const Vec3 angles =
        glm::degrees(level > 1e-5F ? Vec3(std::atan2(-z.y, level), std::atan2(z.x, z.z), std::atan2(x.y, y.y))
                                   : Vec3(std::atan2(-z.y, level), std::atan2(-x.z, x.x), 0));
    const auto closest = [&](Vec3 turn) { return turn + 360.F * glm::round((near - turn) / 360.F); };
    const Vec3 plain = closest(angles);
    const Vec3 flipped = closest({180 - angles.x, angles.y + 180, angles.z + 180});
    return {placement.origin, glm::distance(plain, near) <= glm::distance(flipped, near) + 1e-2F ? plain : flipped,
            scale};
}

Value shortened(Vec3 vector) {
    const auto part = [](double value) {
        return std::round(std::clamp(std::isnan(value) ? 0 : value, -1e9, 1e9) * 1e4) / 1e4 + 0.0;
    };
    return Value::Array{part(vector.x), part(vector.y), part(vector.z)};
}

/// Those of the clip's keys, and enough between for its curves.
std::vector<float> sampleTimes(const Model::Clip& clip) {
    std::set<float> times{0};
    for (const std::shared_ptr<const Model::Channel>& channel : clip.channels)
        times.insert(channel->times.begin(), channel->times.end());
    const float longestGap = std::max(1.F / 24, clip.seconds / mostSamples);
    std::vector<float> samples;
    for (const float time : times) {
        const float last = samples.empty() ? time : samples.back();
        if (!samples.empty() && time - last < longestGap / 6) continue;
        const int pieces = int(std::ceil((time - last) / longestGap - 0.01F));
        for (int piece = 1; piece < pieces; ++piece)
            samples.push_back(glm::mix(last, time, float(piece) / float(pieces)));
        samples.push_back(time);
    }
    return samples;
}

/// Straight lines, without the keys that lie on them. Empty if it never changes.
Value::Array keysOf(std::span<const float> times, std::span<const Pose> poses, std::size_t part) {
    const float tolerance = part == 1 ? 0.01F : 2e-4F;
    const auto isOff = [&](std::size_t at, Vec3 guess) { return glm::distance(poses[at][part], guess) > tolerance; };
    if (std::ranges::none_of(poses, [&](const Pose& pose) { return isOff(0, pose[part]); })) return {};
    const auto isStraight = [&](std::size_t from, std::size_t to) {
        for (std::size_t at = from + 1; at < to; ++at)
            if (isOff(at, glm::mix(poses[from][part], poses[to][part],
                                   (times[at] - times[from]) / (times[to] - times[from]))))
                return false;
        return true;
    };
    Value::Array keys;
    for (std::size_t at = 0, kept = 0; at < times.size(); ++at) {
        if (at > 0 && at + 1 < times.size() && at - kept < 500 && isStraight(kept, at + 1)) continue;
        keys.emplace_back(
            Value::Array{std::round(double{times[at]} * 1e6) / 1e6, shortened(poses[at][part]), "linear"});
        kept = at;
    }
    return keys;
}

Value placedBy(std::span<const float> times, std::span<const Pose> poses) {
    Value components = Value::Object{};
    for (std::size_t part = 0; part < poseKeys.size(); ++part) {
        components.edit("transform").edit(poseKeys.at(part)) = shortened(poses.front()[part]);
        if (Value::Array keys = keysOf(times, poses, part); !keys.empty())
            components.edit("animation")
                .edit("tracks")
                .editItems()
                .emplace_back(Value::Object{{"field", fmt::format("transform.{}", poseKeys.at(part))},
                                            {"keys", std::move(keys)}});
    }
    return components;
}

/// False if that part of the model has nothing to draw.
bool addLook(AssetStore& assets, const std::string& path, const std::string& node, bool isSolid, Value& components) {
    const Loaded<PosedMesh> posedMesh = posedMeshOf(assets, path, node);
    if (!posedMesh || (*posedMesh)->sections.empty()) return false;
    if (isSolid)
        components.edit("obstacle") = Value::Object{{"shape", "mesh"}, {"mesh", path}, {"node", node}};
    else
        components.edit("appearance") = Value::Object{{"model", path}, {"node", node}};
    return true;
}

/// Those that become entities, each with no poses yet.
std::map<std::size_t, std::vector<Pose>> nodesToImport(const Model& model) {
    std::map<std::size_t, std::vector<Pose>> posesOf;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        const Model::Node& node = model.nodes[at];
        if (node.isInScene && !node.isJoint && (node.isMoved || node.lens || (node.isLeaf && !node.mesh))) posesOf[at];
    }
    return posesOf;
}

std::string childId(const std::string& parent, std::string_view name, std::set<std::string>& taken) {
    std::string id = parent + '-';
    for (const char letter : name)
        if (isId({&letter, 1})) id += letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    const std::string stem = id;
    for (int number = 2; !taken.insert(id).second; ++number) id = fmt::format("{}-{}", stem, number);
    return id;
}

}  // namespace

Result<Scene> importScenery(const std::string& path, const std::string& id, const std::string& name, bool isSolid) {
    AssetStore assets;
    const Loaded<Model> loaded = modelFile(assets, path);
    if (!loaded) return loaded.problems();
    const Model& model = **loaded;
    const Model::Clip* clip = model.clips.empty() ? nullptr : &model.clips.front();
    const std::vector<float> times = clip ? sampleTimes(*clip) : std::vector{0.F};
    std::map<std::size_t, std::vector<Pose>> posesOf = nodesToImport(model);
    if (posesOf.size() * times.size() > 100 * mostSamples)
        return Problem{"", fmt::format("its nodes would have more than {} keys; export fewer, or a shorter shot",
                                       100 * mostSamples)};
    for (const float time : std::span(times).first(posesOf.empty() ? 0 : times.size())) {
        const Model::Pose pose = model.pose(clip, time);
        for (auto& [node, poses] : posesOf)
            poses.push_back(poseOf(pose.placements[node], poses.empty() ? Vec3(0) : poses.back()[1]));
    }

    // Not the path, which would change with the scene's folder.
    const std::string file = path.substr(path.rfind('/') + 1);
    Scene scene;
    Value still = Value::Object{};
    addLook(assets, path, std::ranges::any_of(model.nodes, &Model::Node::isMoved) ? std::string(stillNodes) : "",
            isSolid, still);
    scene.entities.emplace_back(
        Value::Object{{"id", id}, {"name", name}, {"importedFrom", file}, {"components", still}});
    std::set<std::string> ids;
    for (const auto& [at, poses] : posesOf) {
        const Model::Node& node = model.nodes[at];
        Value components = placedBy(times, poses);
        const bool isDrawn = node.isMoved && addLook(assets, path, node.name, isSolid, components);
        if (node.lens)
            components.edit("camera") =
                node.lens->isOrthographic
                    ? Value::Object{{"projection", "orthographic"}, {"height", encode(node.lens->height)}}
                    : Value::Object{{"fieldOfView", encode(node.lens->height)}};
        if (isDrawn || node.lens || node.isLeaf)
            scene.entities.emplace_back(Value::Object{{"id", childId(id, node.name, ids)},
                                                      {"name", node.name},
                                                      {"parent", id},
                                                      {"importedFrom", file + '#' + node.name},
                                                      {"components", components}});
    }
    return {std::move(scene), loaded.problems()};
}

}  // namespace covey
