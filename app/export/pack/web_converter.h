#pragma once

#include "app/export/staging.h"
#include "core/scene/components/sound.h"
#include "core/scene/resolve/resolve.h"
#include "core/schema/fields/field.h"

namespace covey {

/// Replaces a scene's files with ones that a browser reads, and its SoundFonts with recordings of their notes.
class WebConverter {
public:
    /// It writes new files in `room`.
    WebConverter(AssetStore& assets, const WorkFolder& room, const Progress& progress)
        : assets_(&assets), room_(&room), progress_(&progress) {}

    /// It stops early if it is cancelled. What cannot be converted is an error in `problems`.
    Scene converted(const Scene& scene);

    /// For each new file, by its path, a text that tells what it was made from.
    std::map<QString, std::string> origins;
    Problems problems;
    bool isCancelled = false;

private:
    Scene withNotesRecorded(const Scene& scene);
    /// `lengths` has the most seconds for which each key is held.
    Value recordedSamples(const Sound& sound, const std::map<int, float>& lengths);
    std::string convertedFile(TextKind kind, const std::string& path);
    /// Returns the new file's path. `write` is called only for an origin that is new.
    std::string make(const std::string& origin, const QString& name,
                     const std::function<std::optional<Problem>(const QString& path)>& write);

    AssetStore* assets_;
    const WorkFolder* room_;
    const Progress* progress_;
    std::map<std::string, std::string> madeFrom_;
    std::map<std::string, Value> samples_;  ///< By the origin of a note. Null if it is silent.
};

}  // namespace covey
