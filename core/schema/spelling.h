#pragma once

#include <span>
#include <string>
#include <string_view>

namespace covey {

/// The end of a message that offers the nearest of the `known` names; empty if there are none.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

/// The warning about a key or type that Covey does not know.
std::string unknownKeyMessage(std::string_view key, std::span<const std::string_view> known);

}  // namespace covey
