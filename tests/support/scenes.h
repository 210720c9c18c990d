#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "core/present/draw_list.h"
#include "core/scene/resolve/resolve.h"
#include "core/sim/cloth_state.h"
#include "core/sim/frame.h"
#include "core/sim/particles.h"
#include "core/sim/stepper.h"
#include "core/sim/world.h"

namespace covey {

/// For failure messages.
std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace covey

namespace covey::test {

/// The absolute path of a file in the project.
std::string projectPath(std::string_view relative);
std::string readFile(const std::string& path);
/// Of the files in resources/scenes, without their endings.
std::vector<std::string> sampleNames();

/// A scene file with these entities, given as JSON objects with commas between.
std::string sceneText(std::string_view entities, std::string_view settings = "{}");
/// A scene file with one entity, "a", that has these components.
std::string soloText(std::string_view components, std::string_view settings = "{}");
Value json(std::string_view text);
/// For what loads assets without a scene.
const std::shared_ptr<AssetStore>& testAssets();
/// Each problem on a line, as the command prints it.
std::string describe(const Problems& problems);

// These throw, which fails the test, if the scene or the edit is not valid.
LoadedScene load(std::string_view text);
LoadedScene loadFile(std::string_view relative);
LoadedScene edited(const LoadedScene& scene, std::string_view path, std::string_view value);

/// At its first tick.
World startOf(const LoadedScene& scene);
World run(const LoadedScene& scene, std::int64_t ticks, const StepperOptions& options = {1});

struct MemberState {
    Vec3 position;
    Vec3 velocity;
    bool operator==(const MemberState&) const = default;
};

/// The living, in the order of their indexes.
std::vector<MemberState> membersOf(const World& world, std::string_view id = "a");

std::vector<MemberState> membersOf(const DrawList& list, std::string_view id = "a");
/// Where the member with this index is, and how it is turned.
AffineTransform poseOf(const World& world, std::string_view id = "a", std::uint32_t index = 0);
DrawList drawListOf(const World& world);
// These count the scene's cloths or emitters in the order of their ids.
const ClothState& clothStateOf(const World& world, std::size_t cloth = 0);
const Particles& particlesOf(const World& world, std::size_t emitter = 0);
std::vector<SeenParticle> seenOf(const World& world, std::size_t emitter = 0);
/// One member's state at each tick from 0 to `ticks`.
std::vector<MemberState> trailOf(const LoadedScene& scene, std::int64_t ticks, std::string_view id = "a",
                                 std::size_t index = 0);

}  // namespace covey::test
