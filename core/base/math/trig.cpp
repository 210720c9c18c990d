#include "core/base/math/trig.h"

#include <sleef.h>

#include <cmath>
#include <numbers>

namespace covey {

SinCos sinCosDegrees(double degrees) {
    if (degrees == 0) return {};
    const double withinTurn = std::fmod(degrees, 360.0);
    const double radians = withinTurn * (std::numbers::pi / 180);
    const double sin = Sleef_cinz_sind1_u10purec(radians);
    const double cos = Sleef_cinz_cosd1_u10purec(radians);
    if (std::fmod(withinTurn, 90.0) == 0) return {float(std::lround(sin)), float(std::lround(cos))};
    return {float(sin), float(cos)};
}

}  // namespace covey
