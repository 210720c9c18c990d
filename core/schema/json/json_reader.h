#pragma once

#include <string_view>

#include "core/base/problem.h"
#include "core/schema/json/value.h"

namespace covey {

inline constexpr int maxJsonDepth = 64;
inline constexpr std::size_t maxJsonValues = 30'000'000;
/// Of one list, such as the entities or a path's points, and of one object.
inline constexpr std::size_t maxJsonItems = 1'000'000;

struct Json {
    Value value;  ///< The keys of every object are sorted, so their order in the text changes nothing.
    bool hadComments = false;
};

/// Reads UTF-8 JSON, past a byte order mark and comments. A key that is given twice is an error.
Result<Json> readJson(std::string_view text, std::size_t longestList = maxJsonItems);

/// Whether the text is JSON with comments in it.
bool hasJsonComments(std::string_view text);

}  // namespace covey
