#include "core/io/import/models/model_import.h"

#include <algorithm>
#include <numbers>
#include <set>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>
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

/// When the nodes are posed, and the time that a key for that pose gets. A step has two with one key time.
struct SampleTime {
    float posed = 0;
    double keyed = 0;
};

/// Those of the clip's keys, both sides of its steps, and enough between for its curves.
std::vector<SampleTime> sampleTimes(const Model::Clip& clip) {
    std::set<float> times{0};
    for (const std::shared_ptr<const Model::Channel>& channel : clip.channels)
        times.insert(channel->times.begin(), channel->times.end());
    const std::vector<float> steps = clip.steps();
    const float longestGap = std::max(1.F / 24, clip.seconds / mostSamples);
    std::vector<SampleTime> samples;
    const auto add = [&](float time) { samples.push_back({time, std::round(double{time} * 1e6) / 1e6}); };
    float previous = 0;
    for (const float time : times) {
        const float last = samples.empty() ? time : samples.back().posed;
        const float before = std::exchange(previous, time);
        const bool isStep = std::ranges::binary_search(steps, time);
        if (!samples.empty() && !isStep && time - last < longestGap / 6) continue;
        const int pieces = int(std::ceil((time - last) / longestGap - 0.01F));
        for (int piece = 1; piece < pieces; ++piece) add(glm::mix(last, time, float(piece) / float(pieces)));
        if (!isStep) {
            add(time);
            continue;
        }
        // It is rounded down, so that a frame at the step's own time is past it.
        const double keyed = std::max(std::floor(double{time} * 1e4 + 0.1) / 1e4, samples.back().keyed);
        samples.push_back({time - before < Model::Channel::briefestRamp ? before : std::nextafter(time, 0.F), keyed});
        samples.push_back({time, keyed});
    }
    return samples;
}

/// Straight lines, without the keys that lie on them. Empty if it never changes.
Value::Array keysOf(std::span<const SampleTime> times, std::span<const Pose> poses, std::size_t part) {
    const float tolerance = part == 1 ? 0.01F : 2e-4F;
    const auto isOff = [&](std::size_t at, Vec3 guess) { return glm::distance(poses[at][part], guess) > tolerance; };
    if (std::ranges::none_of(poses, [&](const Pose& pose) { return isOff(0, pose[part]); })) return {};
    const auto isStraight = [&](std::size_t from, std::size_t to) {
        const double seconds = std::max(times[to].keyed - times[from].keyed, 1e-9);
        for (std::size_t at = from + 1; at < to; ++at)
            if (isOff(at, glm::mix(poses[from][part], poses[to][part],
                                   float((times[at].keyed - times[from].keyed) / seconds))))
                return false;
        return true;
    };
    Value::Array keys;
    for (std::size_t at = 0, kept = 0; at < times.size(); ++at) {
        if (at > 0 && at + 1 < times.size() && at - kept < 500 && isStraight(kept, at + 1)) continue;
        keys.emplace_back(Value::Array{times[at].keyed, shortened(poses[at][part]), "linear"});
        kept = at;
    }
    return keys;
}

/// A node that is scaled to nothing has no rotation to tell, so it takes the one that it has when it is next seen, or
/// was last. Otherwise it would spin as it grows.
std::vector<Pose> posesOf(std::span<const AffineTransform> placements) {
    const auto isSeen = [](const AffineTransform& placement) { return placement.meanScale() > 1e-9F; };
    const auto first = std::ranges::find_if(placements, isSeen);
    Vec3 rotation = first == placements.end() ? Vec3(0) : poseOf(*first, Vec3(0))[1];
    std::vector<Pose> poses;
    for (const AffineTransform& placement : placements) {
        Pose& pose = poses.emplace_back(poseOf(placement, rotation));
        if (isSeen(placement)) rotation = pose[1];
        pose[1] = rotation;
    }
    return poses;
}

/// The inverse of what an export writes. One that is not directional has its usual intensity, and the range at which
/// that gives the file's candelas.
Value lightOfLamp(Model::Lamp lamp, float lumensPerWatt) {
    lamp.intensity /= lumensPerWatt;
    constexpr float pi = std::numbers::pi_v<float>;
    const Vec3 color = glm::convertLinearToSRGB(lamp.color);
    Value light = Value::Object{{"color", encode(Color{color.r, color.g, color.b, 1})}};
    if (lamp.type == Model::Lamp::Type::Directional || lamp.intensity == 0)
        light.edit("intensity") = std::min(lamp.intensity / pi, 1e6F);
    if (lamp.type == Model::Lamp::Type::Directional) return light;
    light.edit("type") = lamp.type == Model::Lamp::Type::Spot ? "spot" : "point";
    if (lamp.intensity > 0) light.edit("range") = std::max(std::sqrt(2 * lamp.intensity / pi), 0.001F);
    if (lamp.type == Model::Lamp::Type::Spot) light.edit("coneAngle") = lamp.cone;
    return light;
}

/// How many of the file's lumens make a watt. Covey and its add-on write true lux and candelas, as Blender does unless
/// it is told not to, and programs for the web write numbers that are 683 times smaller. For any but Covey's, the
/// brightest sun and lamp tell which it is. It warns where either would make sense.
float lumensPerWattIn(const Model& model, Problems& warnings) {
    if (model.generator.starts_with("Covey")) return Model::Lamp::lumensPerWatt;
    float sun = 0;
    float lamp = 0;
    for (const Model::Node& node : model.nodes) {
        if (!node.isInScene || !node.lamp) continue;
        float& brightest = node.lamp->type == Model::Lamp::Type::Directional ? sun : lamp;
        brightest = std::max(brightest, node.lamp->intensity);
    }
    // Blender's usual lamp of 10 W has 543 cd.
    const float dimmestLamp = model.generator.find("Blender") == std::string::npos ? 700 : 200;
    const float overDimmest = sun > 0 ? std::max(sun / 40, lamp / 20'000) : lamp / dimmestLamp;
    if (overDimmest > 0.5F && overDimmest < 2)
        warnings.push_back({"",
                            fmt::format("the file does not say what units its lights have; if they look too {}, change "
                                        "their intensity or range",
                                        overDimmest > 1 ? "dim" : "bright"),
                            Severity::Warning});
    return overDimmest > 1 ? Model::Lamp::lumensPerWatt : 1;
}

Value placedBy(std::span<const SampleTime> times, std::span<const Pose> poses) {
    Value components = Value::Object{};
    for (std::size_t part = 0; part < poseKeys.size(); ++part) {
        components.edit("transform").edit(poseKeys.at(part)) = shortened(poses.front()[part]);
        if (Value::Array keys = keysOf(times, poses, part); !keys.empty())
            components.edit("animation")
                .edit("tracks")
                .editItems()
                .emplace_back(Value::Object{{"field", fmt::format("transform.{}", poseKeys.at(part))},
                                            {"keys", std::move(keys)},
                                            {"imported", true}});
    }
    return components;
}

/// Sets a field of the camera to the first of these pairs of a time and a value, and gives it keys if they differ.
void addLensField(const std::string& field, std::span<const Vec2> values, Value& components) {
    if (values.empty()) return;
    components.edit("camera").edit(field) = encode(values.front().y);
    // A run of equal values needs only its ends.
    const auto differs = [&](std::size_t at, std::size_t other) {
        return other < values.size() && values[other].y != values[at].y;
    };
    Value::Array keys;
    for (std::size_t at = 0; at < values.size(); ++at)
        if ((at > 0 && differs(at, at - 1)) || differs(at, at + 1))
            keys.emplace_back(Value::Array{encode(values[at].x), encode(values[at].y), "linear"});
    if (!keys.empty())
        components.edit("animation")
            .edit("tracks")
            .editItems()
            .emplace_back(Value::Object{{"field", "camera." + field}, {"keys", std::move(keys)}, {"imported", true}});
}

void addCamera(const Model::Lens& lens, Value& components) {
    if (lens.isOrthographic) components.edit("camera").edit("projection") = "orthographic";
    addLensField(lens.isOrthographic ? "height" : "fieldOfView",
                 lens.heights.empty() ? std::vector{Vec2(0, lens.height)} : lens.heights, components);
    addLensField("aperture", lens.apertures, components);
    addLensField("focus", lens.focuses, components);
}

/// A picture that is too large is scaled down, and keeps its shape.
Value settingsOfShot(const Model::Lens& lens) {
    const glm::vec4 shot = lens.shot;
    // Blender begins at frame 1 by default, and a film's shot often at 1001.
    const float start =
        !lens.heights.empty() && lens.heights.front().x * shot.x > 1.5F ? std::min(lens.heights.front().x, shot.y) : 0;
    const Vec2 size = glm::max(glm::round(Vec2(shot.z, shot.w) * (8192 / std::max({shot.z, shot.w, 8192.F}))), 1.F);
    return Value::Object{{"duration", encode(std::clamp(shot.y, 0.F, 1e6F))},
                         {"exportFps", encode(std::clamp(shot.x, 0.01F, 1000.F))},
                         {"exportStart", encode(start)},
                         {"exportWidth", size.x},
                         {"exportHeight", size.y}};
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

/// Those that become entities, each with no placements yet.
std::map<std::size_t, std::vector<AffineTransform>> nodesToImport(const Model& model) {
    std::map<std::size_t, std::vector<AffineTransform>> placementsOf;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        const Model::Node& node = model.nodes[at];
        // Blender's FBX marks the tip of each chain of bones with an empty.
        const bool isBoneTip = node.parent && node.name == model.nodes[*node.parent].name + "_end";
        if (node.isInScene && !node.isJoint && !isBoneTip &&
            (node.isMoved || node.lens || node.lamp || (node.isLeaf && !node.mesh)))
            placementsOf[at];
    }
    return placementsOf;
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

Result<Scene> importScenery(AssetStore& assets, const std::string& path, const std::string& id, const std::string& name,
                            bool isSolid) {
    const Loaded<Model> loaded = modelFile(assets, path);
    if (!loaded) return loaded.problems();
    const Model& model = **loaded;
    const Model::Clip* clip = model.clips.empty() ? nullptr : &model.clips.front();
    const std::vector<SampleTime> times = clip ? sampleTimes(*clip) : std::vector<SampleTime>(1);
    std::map<std::size_t, std::vector<AffineTransform>> placementsOf = nodesToImport(model);
    if (placementsOf.size() * times.size() > 100 * mostSamples)
        return Problem{"", fmt::format("its nodes would have more than {} keys; export fewer, or a shorter shot",
                                       100 * mostSamples)};
    for (const SampleTime time : std::span(times).first(placementsOf.empty() ? 0 : times.size())) {
        const Model::Pose pose = model.pose(clip, time.posed);
        for (auto& [node, placements] : placementsOf) placements.push_back(pose.placements[node]);
    }

    // Not the path, which would change with the scene's folder.
    const std::string file = path.substr(path.rfind('/') + 1);
    Scene scene;
    Value still = Value::Object{};
    addLook(assets, path, std::ranges::any_of(model.nodes, &Model::Node::isMoved) ? std::string(stillNodes) : "",
            isSolid, still);
    scene.entities.emplace_back(
        Value::Object{{"id", id}, {"name", name}, {"importedFrom", file}, {"components", still}});
    Problems warnings = loaded.problems();
    const float lumensPerWatt = lumensPerWattIn(model, warnings);
    std::set<std::string> ids;
    for (const auto& [at, placements] : placementsOf) {
        const Model::Node& node = model.nodes[at];
        Value components = placedBy(times, posesOf(placements));
        const bool isDrawn = node.isMoved && addLook(assets, path, node.name, isSolid, components);
        if (node.lens) addCamera(*node.lens, components);
        if (node.lens && node.lens->shot.x > 0) scene.settings = settingsOfShot(*node.lens);
        if (node.lamp) components.edit("light") = lightOfLamp(*node.lamp, lumensPerWatt);
        if (isDrawn || node.lens || node.lamp || node.isLeaf)
            scene.entities.emplace_back(Value::Object{{"id", childId(id, node.name, ids)},
                                                      {"name", node.name},
                                                      {"parent", id},
                                                      {"importedFrom", file + '#' + node.name},
                                                      {"components", components}});
    }
    return {std::move(scene), std::move(warnings)};
}

}  // namespace covey
