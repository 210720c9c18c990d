// Recordings for a player that has no synthesizer.

#pragma once

#include "core/audio/sound_files.h"
#include "core/scene/components/sound.h"

namespace covey {

struct RecordedNote {
    Audio audio;    ///< In mono.
    Sample sample;  ///< How to play it. It has no file yet.
};

/// One key of a sound's preset, played as hard as can be, for notes that are held for up to `seconds`. If it is still
/// heard after a few seconds, it loops. Nothing if the key is silent.
std::optional<RecordedNote> recordNote(AssetStore& assets, const Sound& sound, int key, float seconds);

/// Writes to an open file, which it leaves open. False if that fails.
bool writeFlac(const Audio& audio, int descriptor);

}  // namespace covey
