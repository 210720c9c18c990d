#pragma once

#include "app/export/file_sink.h"
#include "core/io/export/bake/bake.h"

namespace covey {

/// Says what to do if OpenUSD's `usdcat` is not on the PATH.
std::optional<Problem> lackOfUsdcat();

/// Writes USD text into a working file, and has `usdcat` turn that into a .usdc.
Result<BakeNotes> writeBinaryUsd(Runner& runner, const BakeRange& range, const EntityFilter& only, FileSink& sink);

}  // namespace covey
