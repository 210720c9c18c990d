#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

/// Writes the range as USD text, with its textures beside it. Memory does not grow with the range's length.
Result<BakeNotes> writeUsd(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink);

}  // namespace covey
