#pragma once

#include <vector>
#include "core/base/math/vec.h"

class SndfileHandle;

namespace covey {

/// For each of a file's channels, how much of it goes to the left and to the right. The front pair keeps its level,
/// the center and the surrounds are 3 dB down, and the LFE is 6 dB down. A file that does not name its channels has
/// the usual order of its format.
std::vector<Vec2> downmixGains(SndfileHandle& file);

}  // namespace covey
