// The built-in letters. They are lines without a width, so that text is the same on every machine and needs no file.

#pragma once

#include <string_view>
#include <vector>

#include "core/base/math/vec.h"

namespace covey {

/// The first character of this UTF-8 text that the font lacks. Empty if it has them all.
std::string_view firstLackedCharacter(std::string_view text);

/// With capitals 1 high and `gap` between letters. Each line of text is centered, and so is the whole. What the font
/// lacks is left out.
std::vector<std::vector<Vec2>> strokesOfText(std::string_view text, float gap);

}  // namespace covey
