#pragma once

namespace covey {

inline constexpr int exitDone = 0;
inline constexpr int exitFailed = 1;  ///< A bad file, or a job that could not be done.
inline constexpr int exitWrongCall = 2;

}  // namespace covey
