#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/problem.h"

namespace covey {

class Value;

/// The end of a message that offers the nearest of the `known` names; empty if there are none.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

/// The end of a message about a `key` that `object` lacks; empty unless it has that key in another case.
std::string caseHint(const Value& object, std::string_view key);

/// Whether it is one of the `known` names but for its case, its separators, or a slip of the fingers; two slips from
/// eight letters on. A name that starts with "x-", "_", "$", "#" or "/" is the user's own, whatever follows.
bool isNearMiss(std::string_view typed, std::span<const std::string_view> known);

/// A near miss is a mistake. Any other key is the user's own.
Severity severityOfUnknownKey(std::string_view key, std::span<const std::string_view> known);

/// The message about a key or type that Covey does not know.
std::string unknownKeyMessage(std::string_view key, std::span<const std::string_view> known);

}  // namespace covey
