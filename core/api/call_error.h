#pragma once

#include <stdexcept>
#include <string>

#include "covey.h"

namespace covey {

/// Ends a call of the C interface that has yet to change anything. `guarded` turns it into a status and a message.
struct CallError : std::runtime_error {
    CallError(covey_status kind, const std::string& message) : std::runtime_error(message), status(kind) {}

    covey_status status;
};

}  // namespace covey
