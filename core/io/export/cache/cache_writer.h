#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

struct CacheBake {
    std::string
        meshes;  ///< A .glb that shows the tracks. It goes beside the cache, which so takes no more room than its rows.
    BakeNotes notes;
};

/// Writes a range of a run as a .covey-cache, frame by frame, so that its memory does not grow with the range. It holds
/// members and what they carry, particles, cloth and cameras.
Result<CacheBake> writeCache(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink);

}  // namespace covey
