#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/resolve.h"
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
/// Each problem on a line, as the command prints it.
std::string describe(const Problems& problems);

// These throw, which fails the test, if the scene or the edit is not valid.
LoadedScene load(std::string_view text);
LoadedScene loadFile(std::string_view relative);
LoadedScene edited(const LoadedScene& scene, std::string_view path, std::string_view value);

World run(const LoadedScene& scene, std::int64_t ticks, StepperOptions options = {1});

struct MemberState {
    Vec3 position;
    Vec3 velocity;
    bool operator==(const MemberState&) const = default;
};

/// The living, in the order of their indexes.
std::vector<MemberState> membersOf(const World& world, std::string_view id = "a");

/// One member's state at each tick from 0 to `ticks`.
std::vector<MemberState> trailOf(const LoadedScene& scene, std::int64_t ticks, std::string_view id = "a",
                                 std::size_t index = 0);

}  // namespace covey::test
