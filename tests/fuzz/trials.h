#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/io/import/emitters/emitter_file.h"
#include "core/run/command.h"
#include "core/scene/resolve/resolve.h"

namespace covey::fuzz {

// What must hold of any input that a reader accepts. A breach aborts, which makes libFuzzer keep the input.

std::string_view textOf(const std::uint8_t* data, std::size_t size);

void require(bool holds, std::string_view rule);
/// The same, with the problems as the reason.
void requireNoErrors(const Problems& problems, std::string_view rule);

/// Takes every asset from the samples' models, so that an input cannot name a file elsewhere.
Result<LoadedScene> loadAmongSamples(std::string_view text);

/// It runs for a few ticks, and all that moves stays finite. Counts are cut down first, for speed.
void tryRunning(const LoadedScene& loaded, CommandLog script = {});

/// Finds one texture beside the file, and takes any that is embedded.
TextureSource anyTextures();
/// What an importer gives is a valid entity, which runs.
void tryImported(const Result<Value>& components);

}  // namespace covey::fuzz
