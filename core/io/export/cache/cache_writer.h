#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

/// Writes a range of a run as a .covey-cache, frame by frame, so that its memory does not grow with the range. It holds
/// members and what they carry, particles, cloth and cameras, and at its end the meshes that show them.
Result<BakeNotes> writeCache(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink);

}  // namespace covey
