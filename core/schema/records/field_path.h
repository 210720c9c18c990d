#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace covey {

/// The steps of a name such as "birds.behavior.goals.apart.weight".
using FieldPath = std::vector<std::string>;
using PathSteps = std::span<const std::string>;

FieldPath splitPath(std::string_view text);
std::string joinPath(PathSteps steps);

/// The step as a position in a list, if it is one.
std::optional<std::size_t> positionOf(std::string_view step);

/// Whether it is made of ASCII letters, digits, `_` and `-`, and is not empty.
bool isId(std::string_view text);

}  // namespace covey
