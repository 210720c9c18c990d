// Sine and cosine from additions and multiplications alone, which round the same everywhere. The angle is brought
// within 45 degrees of an axis (Cody and Waite, 1980), where Taylor's series is exact to a double's last bit or two.

#include "core/base/math/trig.h"

#include <cmath>
#include <numbers>

namespace covey {
namespace {

/// The series of the sine over x if `first` is 2, and of the cosine if it is 1.
double taylorSeries(double squared, int first) {
    constexpr int terms = 8;
    double sum = 1;
    for (int order = first + 2 * (terms - 1); order >= first; order -= 2)
        sum = 1 - sum * squared * (1.0 / (order * (order + 1)));
    return sum;
}

}  // namespace

SinCos sinCosDegrees(double degrees) {
    if (degrees == 0) return {};
    const double withinTurn = std::fmod(degrees, 360.0);
    const long quarters = std::lround(withinTurn / 90);
    // A quarter turn, as a head whose small multiples are exact, and the rest.
    constexpr double quarterHead = 0x1.921fb544p0;
    constexpr double quarterTail = 0x1.0b4611a626331p-34;
    const double radians = withinTurn * (std::numbers::pi / 180);
    const bool isOnAxis = withinTurn == double(90 * quarters);
    const double x = isOnAxis ? 0 : radians - double(quarters) * quarterHead - double(quarters) * quarterTail;
    const auto sin = float(x * taylorSeries(x * x, 2));
    const auto cos = float(taylorSeries(x * x, 1));
    // Subtracting from 0 never gives a negative zero.
    switch ((quarters + 4) % 4) {
        case 1: return {cos, 0 - sin};
        case 2: return {0 - sin, 0 - cos};
        case 3: return {0 - cos, sin};
        default: return {sin, cos};
    }
}

}  // namespace covey
