#pragma once

namespace covey {

struct SinCos {
    float sin = 0;
    float cos = 1;
};

/// The same bits on every platform, which libm does not promise. Exact at multiples of 90 degrees.
SinCos sinCosDegrees(double degrees);

}  // namespace covey
