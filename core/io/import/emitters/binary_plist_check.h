#pragma once

#include <optional>
#include <string_view>
#include "core/base/problem.h"

namespace covey {

inline constexpr std::size_t deepestPlist = 64;
inline constexpr std::size_t mostPlistValues = 50'000;

/// Finds a binary property list that is cut short, holds itself, or is past the limits. libplist does not say which,
/// and copies a shared value for each use, so that a small file could fill the memory. It aborts on a key that holds a
/// NUL.
std::optional<Problem> checkBinaryPlist(std::string_view bytes);

}  // namespace covey
