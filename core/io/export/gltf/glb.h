#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

/// A GLB is put together in memory, and read whole by whatever opens it.
inline constexpr std::uint64_t mostGlbBytes = std::uint64_t{384} << 20U;

/// Writes the range as binary glTF. A bake that is reckoned to pass `mostGlbBytes` is refused as soon as that is known.
Result<BakeNotes> writeGlb(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink);

}  // namespace covey
