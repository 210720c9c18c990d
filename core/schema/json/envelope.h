#pragma once

#include <optional>
#include <string_view>
#include "core/base/problem.h"
#include "core/schema/json/value.h"

namespace covey {

/// Whether the file's "format" is this, and its "version" at most this. `thing` is what messages call such a file.
std::optional<Problem> checkEnvelope(const Value& root, std::string_view thing, std::string_view format,
                                     int newestVersion);

}  // namespace covey
