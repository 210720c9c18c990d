#include "tests/support/scenes.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "core/playback/frame.h"
#include "core/playback/loading.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "core/schema/json_reader.h"
#include "core/schema/json_writer.h"

std::ostream& covey::operator<<(std::ostream& out, const Value& value) { return out << writeJsonLine(value); }

namespace covey::test {
namespace {

template <class T>
T valueOf(Result<T> result) {
    if (!result) throw std::runtime_error(describe(result.problems()));
    return std::move(*result);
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

World run(const LoadedScene& scene, std::int64_t ticks, StepperOptions options) {
    World world(compile(scene.resolved));
    Stepper stepper(options);
    while (world.tick < ticks) stepper.tick(world);
    return world;
}

std::vector<MemberState> membersOf(const World& world, std::string_view id) {
    const std::optional<EntityIndex> entity = world.plan->scene->find(id);
    const Flock* flock = entity ? Frame(world).flockOf(*entity) : nullptr;
    if (!flock) throw std::runtime_error(fmt::format("{} has no members", id));
    std::vector<MemberState> members;
    for (const std::uint32_t slot : SlotFinder(*flock).inOrder())
        members.push_back({flock->now[Members::Position][slot], flock->now[Members::Velocity][slot]});
    return members;
}

std::vector<MemberState> trailOf(const LoadedScene& scene, std::int64_t ticks, std::string_view id, std::size_t index) {
    World world(compile(scene.resolved));
    Stepper stepper({1});
    std::vector<MemberState> trail{membersOf(world, id).at(index)};
    while (world.tick < ticks) {
        stepper.tick(world);
        trail.push_back(membersOf(world, id).at(index));
    }
    return trail;
}

}  // namespace covey::test
