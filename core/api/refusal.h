#pragma once

#include <covey.h>

#include <stdexcept>
#include <string>

namespace covey {

/// Ends a call of the C interface that has yet to change anything. `guarded` turns it into a status and a message.
struct Refusal : std::runtime_error {
    Refusal(covey_status kind, const std::string& message) : std::runtime_error(message), status(kind) {}

    covey_status status;
};

}  // namespace covey
