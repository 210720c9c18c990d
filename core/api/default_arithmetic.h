#pragma once

#include <cfenv>

namespace covey {

/// Games flush tiny numbers to zero, change the rounding or trap on infinity, and each would change a run. While this
/// lives, its thread does none of those.
class DefaultArithmetic {
public:
    DefaultArithmetic() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultArithmetic() { std::fesetenv(&callers_); }
    DefaultArithmetic(const DefaultArithmetic&) = delete;
    DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;

private:
    std::fenv_t callers_{};
};

}  // namespace covey
