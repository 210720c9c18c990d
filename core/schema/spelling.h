#pragma once

#include <span>
#include <string>
#include <string_view>

namespace covey {

class Value;

/// The end of a message that offers the nearest of the `known` names; empty if there are none.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

/// The end of a message about a `key` that `object` lacks; empty unless it has that key in another case.
std::string caseHint(const Value& object, std::string_view key);

/// The warning about a key or type that Covey does not know.
std::string unknownKeyMessage(std::string_view key, std::span<const std::string_view> known);

}  // namespace covey
