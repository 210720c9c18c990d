#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

/// Writes a range of a run as a .covey-cache, frame by frame, so that its memory does not grow with the range. It holds
/// the entities with the ids in `only` or, with none, all members, particles, cloth and cameras.
Result<BakeNotes> writeCache(Runner& runner, const BakeRange& range, const std::vector<std::string>& only,
                             ExportSink& sink);

}  // namespace covey
