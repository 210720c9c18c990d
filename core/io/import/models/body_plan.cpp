#include "core/io/import/models/body_plan.h"

#include <algorithm>
#include <map>

#include "core/assets/gait_cycle.h"
#include "core/present/appearance.h"

namespace covey {
namespace {

using Words = std::vector<std::string>;

Words wordsOfJoints(const Model& model) {
    Words all;
    for (const Model::Node& node : model.nodes)
        if (node.isJoint || node.isMoved)
            for (std::string& word : wordsOf(node.name)) all.push_back(std::move(word));
    return all;
}

/// Packs of game characters put every weapon in the hand at once. Each hand keeps one, and the second hand keeps
/// another sort of thing than the first, such as a shield to a sword.
std::vector<std::string> sparePartsOf(const Model& model) {
    std::map<std::size_t, std::vector<std::string>> heldBy;
    for (const Model::Node& node : model.nodes) {
        const std::optional<std::size_t> parent = node.parent;
        if (!parent || !node.mesh || node.skin) continue;
        const std::size_t holder = *parent;
        if (model.nodes[holder].isJoint &&
            hasAnyWord(wordsOf(model.nodes[holder].name), {"handslot", "slot", "socket", "weapon", "hand"}))
            heldBy[holder].push_back(node.name);
    }
    std::vector<std::vector<std::string>> hands;
    hands.reserve(heldBy.size());
    for (const auto& [joint, held] : heldBy) hands.push_back(held);
    std::ranges::stable_sort(hands, {}, [](const std::vector<std::string>& held) { return held.size(); });

    std::vector<std::string> spare;
    Words kept;
    for (std::vector<std::string>& held : hands) {
        const auto isAnotherSort = [&](const std::string& name) {
            const Words words = wordsOf(name);
            return std::ranges::find_first_of(words, kept) == words.end();
        };
        auto keeps = std::ranges::find_if(held, isAnotherSort);
        if (keeps == held.end()) keeps = held.begin();
        for (std::string& word : wordsOf(*keeps)) kept.push_back(std::move(word));
        held.erase(keeps);
        spare.insert(spare.end(), held.begin(), held.end());
    }
    return spare;
}

BodyPlan::Kind kindOfBody(const Model& model, const PosedMesh& mesh, const Words& name) {
    using enum BodyPlan::Kind;
    const Words joints = wordsOfJoints(model);
    const ClipRoles& roles = mesh.roles;
    const Vec3 size = mesh.bounds.high - mesh.bounds.low;
    const bool hasGait = roles.walk || roles.run;
    const bool hasLegs = hasAnyWord(joints, {"leg", "upperleg", "thigh", "foot", "calf", "shin", "paw", "hoof"});
    const bool hasArms = hasAnyWord(joints, {"arm", "upperarm", "forearm", "hand"});
    const bool hasWings = hasAnyWord(joints, {"wing", "wings"});
    // Arms in a T-pose are about as wide as a person is tall, and a cartoon's may be wider.
    const bool isUpright = size.y > 1.1F * std::min(size.x, size.z) && size.y > 0.55F * std::max(size.x, size.z);
    // A horse's rig may have arms too, but it is longer than it is tall.
    const bool isLong = size.z > 0.8F * size.y && size.z > size.x && hasAnyWord(joints, {"tail"});
    if (hasArms && hasLegs && isUpright && !isLong && (hasGait || !hasWings)) return Person;
    if (roles.fly) return Flyer;
    if (roles.swim && !hasGait) return Swimmer;
    if (hasAnyWord(name, {"fish", "shark", "whale", "dolphin", "orca", "ray", "manta", "tuna", "salmon", "trout", "koi",
                          "goldfish", "clownfish", "piranha", "eel", "squid", "jellyfish"}))
        return Swimmer;
    if (!hasGait &&
        (hasWings || hasAnyWord(name, {"bird", "bat", "bee", "wasp", "butterfly", "moth", "eagle", "crow", "gull",
                                       "seagull", "pigeon", "drone", "plane", "ship", "spaceship"})))
        return Flyer;
    if (hasLegs && hasAnyWord(joints, {"tail", "front", "hind", "paw", "hoof"})) return Animal;
    const bool isSlim = size.y > 1.8F * size.z && size.y > 0.8F * size.x;
    if (isSlim || hasAnyWord(name, {"person", "man", "woman", "human", "character", "soldier", "pedestrian"}))
        return Person;
    const bool isNamedAnimal =
        hasAnyWord(name, {"deer", "horse", "cow", "sheep", "goat", "pig", "dog", "wolf", "fox", "cat", "lion", "zebra",
                          "elephant", "bear", "rat", "mouse", "rabbit", "ant"});
    return hasGait || hasLegs || isNamedAnimal ? Animal : Flyer;
}

Forward forwardAlong(Vec3 way) {
    if (std::abs(way.x) > std::abs(way.z)) return way.x > 0 ? Forward::PlusX : Forward::MinusX;
    return way.z >= 0 ? Forward::PlusZ : Forward::MinusZ;
}

/// The mean place at rest of the joints that have one of these words in their names.
std::optional<Vec3> placeOfJoints(const Model& model, std::initializer_list<std::string_view> wanted) {
    const Model::Pose rest = model.pose(nullptr, 0);
    Vec3 sum(0);
    float count = 0;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        const Words words = wordsOf(model.nodes[at].name);
        if (!model.nodes[at].isJoint || !hasAnyWord(words, wanted) || hasAnyWord(words, {"ik", "control"})) continue;
        sum += rest.placements[at].origin;
        ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// How round the low and the high end of a body are, along the X or the Z axis, from 0 for flat to 1. Wings and fins do
/// not count.
std::array<float, 2> roundnessOfEnds(const PosedMesh& mesh, int along) {
    const Vec3 size = mesh.bounds.high - mesh.bounds.low;
    const int across = 2 - along;
    std::array<std::optional<Aabb>, 2> ends;
    for (const Vec3 point : mesh.rest.positions) {
        const float share = (point[along] - mesh.bounds.low[along]) / size[along];
        if ((share > 0.15F && share < 0.85F) || std::abs((point - mesh.bounds.center())[across]) > 0.2F * size[along])
            continue;
        std::optional<Aabb>& end = ends.at(share > 0.5F ? 1 : 0);
        end = end.value_or(Aabb{point, point}).joined({point, point});
    }
    const auto roundnessOf = [&](const std::optional<Aabb>& end) {
        const Vec3 extent = end ? end->high - end->low : Vec3(0);
        return std::min(extent.y, extent[across]) / std::max({extent.y, extent[across], 1e-20F});
    };
    return {roundnessOf(ends[0]), roundnessOf(ends[1])};
}

/// glTF's front is +Z, and it takes a clear sign to choose another.
Forward forwardOfBody(const Model& model, const PosedMesh& mesh, BodyPlan::Kind kind) {
    const bool isPerson = kind == BodyPlan::Kind::Person;
    const std::optional<Vec3> front = isPerson ? placeOfJoints(model, {"toe", "toes", "ball"})
                                               : placeOfJoints(model, {"head", "face", "beak", "nose", "jaw"});
    const std::optional<Vec3> back = isPerson
                                         ? placeOfJoints(model, {"foot", "ankle"})
                                         : placeOfJoints(model, {"tail", "abdomen"}).value_or(mesh.bounds.center());
    const Vec3 way = front && back ? (*front - *back) * Vec3(1, 0, 1) : Vec3(0);
    if (glm::length(way) > (isPerson ? 0.015F : 0.1F) * glm::distance(mesh.bounds.low, mesh.bounds.high))
        return forwardAlong(way);

    // A head is rounder than a tail. A fish is longest from one to the other, and a bird along its wings.
    const Vec3 size = mesh.bounds.high - mesh.bounds.low;
    const bool isBird = kind == BodyPlan::Kind::Flyer && mesh.roles.fly && std::max(size.x, size.y) > size.z;
    if (kind != BodyPlan::Kind::Swimmer && !isBird) return Forward::PlusZ;
    const bool isAlongX = !isBird && size.x > size.z;
    const auto [low, high] = roundnessOfEnds(mesh, isAlongX ? 0 : 2);
    if (isAlongX) return high >= low ? Forward::PlusX : Forward::MinusX;
    return low > (isBird ? 1.5F : 1) * high ? Forward::MinusZ : Forward::PlusZ;
}

std::optional<float> walkingSpeedOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& mesh, Forward forward) {
    const std::optional<std::size_t> clip = mesh->roles.walk ? mesh->roles.walk : mesh->roles.run;
    if (!clip) return std::nullopt;
    const AffineTransform axes = turnOfModel(forward).inverse();
    const float speed = gaitCycleOf(assets, mesh, *clip, axes.z, axes.y)->speed;
    return speed > 0 ? std::optional(speed) : std::nullopt;
}

}  // namespace

BodyPlan BodyPlan::of(AssetStore& assets, const std::string& path, const std::string& name) {
    const std::shared_ptr<const Model> model = *modelFile(assets, path);
    BodyPlan plan{.spareParts = sparePartsOf(*model)};
    plan.mesh = *posedMeshOf(assets, path, "", plan.spareParts);
    plan.kind = kindOfBody(*model, *plan.mesh, wordsOf(name));
    plan.forward = forwardOfBody(*model, *plan.mesh, plan.kind);
    if (plan.isOnFoot()) plan.walkingSpeed = walkingSpeedOf(assets, plan.mesh, plan.forward);
    return plan;
}

}  // namespace covey
