#pragma once

#include <new>

#include "core/base/problem.h"

namespace covey {

/// The Result of `read`, or a problem if memory runs out. A file can be within every limit and too large for a machine.
template <class Read>
auto unlessMemoryRunsOut(const Read& read) -> decltype(read()) {
    try {
        return read();
    } catch (const std::bad_alloc&) {
        return Problem{"", "there is not enough memory to read this file"};
    }
}

}  // namespace covey
