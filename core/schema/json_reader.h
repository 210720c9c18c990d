#pragma once

#include <string_view>

#include "core/base/problem.h"
#include "core/schema/value.h"

namespace covey {

inline constexpr int maxJsonDepth = 64;

struct Json {
    Value value;  ///< The keys of every object are sorted, so their order in the text changes nothing.
    bool hadComments = false;
};

/// Reads UTF-8 JSON, past a byte order mark and comments. A key that is given twice is an error.
Result<Json> readJson(std::string_view text);

}  // namespace covey
