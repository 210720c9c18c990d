#pragma once

#include "core/formats/take/take.h"

namespace covey {

/// Writes the range as USD text, with its textures beside it. Memory does not grow with the range's length.
Result<BakeNotes> writeUsd(const std::shared_ptr<const Plan>& plan, const Replay& replay, const StepperOptions& options,
                           const BakeRange& range, Outlet& outlet);

}  // namespace covey
