#pragma once

#include "core/sim/context/batch.h"
#include "core/sim/exertion.h"

namespace covey {

/// After the batch has moved.
void advanceExertion(const Batch& batch, Column<Exertion> column);

}  // namespace covey
