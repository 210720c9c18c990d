#pragma once

#include <string>

#include "core/schema/json/value.h"

namespace covey {

/// Made for diffs: a line for each key and item, but a list of plain values on one line. It ends with a newline.
std::string writeJson(const Value& value);

/// All on one line, with no newline.
std::string writeJsonLine(const Value& value);

/// The shortest digits that read back the same, in any locale.
std::string writeNumber(double number);

}  // namespace covey
