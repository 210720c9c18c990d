#include "tests/support/scenes.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>

#include "core/present/presenter.h"
#include "core/present/seen_particles.h"
#include "core/scene/field_access.h"
#include "core/scene/loading.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"
#include "core/sim/frame.h"
#include "core/sim/slot_finder.h"

std::ostream& covey::operator<<(std::ostream& out, const Value& value) { return out << writeJsonLine(value); }

namespace covey::test {
namespace {

template <class T>
T valueOf(Result<T> result) {
    if (!result) throw std::runtime_error(describe(result.problems()));
    return std::move(*result);
}

MemberView viewOf(const World& world, std::string_view id) {
    const std::optional<EntityIndex> entity = world.scene().find(id);
    const std::optional<MemberView> members = entity ? Frame(world).membersOf(*entity) : std::nullopt;
    if (!members) throw std::runtime_error(fmt::format("{} has no members", id));
    return *members;
}

template <class Component>
EntityIndex ownerOf(const World& world, std::optional<Component> Components::* component, std::size_t position) {
    for (EntityIndex entity = 0; entity < world.scene().entities.size(); ++entity)
        if (*world.scene().entities[entity].components.*component && position-- == 0) return entity;
    throw std::runtime_error("too few entities have this component");
}

}  // namespace

std::string projectPath(std::string_view relative) { return fmt::format("{}/{}", COVEY_SOURCE_DIR, relative); }

std::string readFile(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string sceneText(std::string_view entities, std::string_view settings) {
    return fmt::format(R"({{"format": "covey-scene", "version": 1, "settings": {}, "entities": [{}]}})", settings,
                       entities);
}

std::string soloText(std::string_view components, std::string_view settings) {
    return sceneText(fmt::format(R"({{"id": "a", "components": {{{}}}}})", components), settings);
}

Value json(std::string_view text) { return valueOf(readJson(text)).value; }

const std::shared_ptr<AssetStore>& testAssets() {
    static const auto assets = std::make_shared<AssetStore>();
    return assets;
}

std::string describe(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) text += problem.report("scene") + '\n';
    return text;
}

LoadedScene load(std::string_view text) { return valueOf(loadScene(text)); }

std::vector<std::string> sampleNames() {
    std::vector<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(projectPath("resources/scenes")))
        names.push_back(file.path().stem().stem().string());
    std::ranges::sort(names);
    return names;
}

LoadedScene loadFile(std::string_view relative) {
    const std::string path = projectPath(relative);
    return valueOf(loadSceneWithAssets(
        readFile(path), [&](const std::string& asset) { return assetPathFrom(realFolderOfFile(path), asset); }));
}

LoadedScene edited(const LoadedScene& scene, std::string_view path, std::string_view value) {
    return load(writeScene(valueOf(withField(scene.scene, path, json(value)))));
}

World startOf(const LoadedScene& scene) { return {scene.resolved, scene.assets}; }

World run(const LoadedScene& scene, std::int64_t ticks, const StepperOptions& options) {
    World world = startOf(scene);
    Stepper stepper(options);
    while (world.tick() < ticks) stepper.tick(world);
    return world;
}

std::vector<MemberState> membersOf(const World& world, std::string_view id) {
    const MemberView view = viewOf(world, id);
    std::vector<MemberState> members;
    for (const std::uint32_t slot : SlotFinder(view.indexes()).inOrder())
        members.push_back({view.pose(slot).origin, view.velocity(slot)});
    return members;
}

std::vector<MemberState> membersOf(const DrawList& list, std::string_view id) {
    const std::optional<EntityIndex> entity = list.scene().find(id);
    const InstanceSet* set = entity ? list.membersOf(*entity) : nullptr;
    if (!set) throw std::runtime_error(fmt::format("{} has no members", id));
    std::vector<MemberState> members;
    for (const Instance* instance : inOrderOfIndexes(*set))
        members.push_back({instance->pose.origin, instance->velocity});
    return members;
}

AffineTransform poseOf(const World& world, std::string_view id, std::uint32_t index) {
    const MemberView view = viewOf(world, id);
    const std::optional<std::size_t> slot = view.slotOf(index);
    if (!slot) throw std::runtime_error(fmt::format("{} has no member {}", id, index));
    return view.pose(*slot);
}

DrawList drawListOf(const World& world) { return Presenter().present(Frame(world)); }

const ClothState& clothStateOf(const World& world, std::size_t cloth) {
    return *Frame(world).clothStateOf(ownerOf(world, &Components::cloth, cloth));
}

const Particles& particlesOf(const World& world, std::size_t emitter) {
    return *Frame(world).particlesOf(ownerOf(world, &Components::emitter, emitter));
}

std::vector<SeenParticle> seenOf(const World& world, std::size_t emitter) {
    return seenParticles(Frame(world), ownerOf(world, &Components::emitter, emitter));
}

std::vector<MemberState> trailOf(const LoadedScene& scene, std::int64_t ticks, std::string_view id, std::size_t index) {
    World world = startOf(scene);
    Stepper stepper({1});
    std::vector<MemberState> trail{membersOf(world, id).at(index)};
    while (world.tick() < ticks) {
        stepper.tick(world);
        trail.push_back(membersOf(world, id).at(index));
    }
    return trail;
}

}  // namespace covey::test
