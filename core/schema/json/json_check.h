#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/base/problem.h"

namespace covey {

/// Finds text that is not JSON, or is past the limits in json_reader.h. It keeps no values, so a refusal takes no
/// memory, where the values would take twenty times the text's.
std::optional<Problem> checkJson(std::string_view text, std::size_t longestList);

}  // namespace covey
