#pragma once

#include <optional>
#include <string>

#include "core/base/problem.h"
#include "core/schema/fields/field.h"

namespace covey {

inline constexpr std::size_t maxCurveKeys = 64;

/// What the field takes, such as "a number from 0 to 360".
std::string expectation(const Field& field);

/// "expected ..., but found ...".
std::string mismatch(std::string_view expected, const Value& found);

/// What is wrong with `value`, without a look inside records. `where` is a position inside the value, or empty.
std::optional<Problem> checkValue(const Field& field, const Value& value);

}  // namespace covey
