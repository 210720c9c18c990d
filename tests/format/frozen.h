#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tests/support/scenes.h"

namespace covey::test {

inline constexpr std::array frozenScenes{"effects", "flag",   "keyframes", "linear",   "looks",
                                         "sound",   "states", "steering",  "templates"};

/// Relative to the project.
inline std::string frozenPath(std::string_view file) { return "tests/fixtures/format-1/" + std::string(file); }
inline std::string frozenText(std::string_view file) { return readFile(projectPath(frozenPath(file))); }
inline LoadedScene frozenScene(const std::string& name) { return loadFile(frozenPath(name + ".covey.json")); }

}  // namespace covey::test
