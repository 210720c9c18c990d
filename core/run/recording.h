// A command log as a file: what a user did with controllers, sliders and the editor during a run. The paths of assets
// in it are relative to `folder`, which is the scene's, and absolute in memory.

#pragma once

#include <functional>
#include <span>

#include "core/run/command.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

struct TypeDescriptor;

/// What was done during one run, and the scene that it began with.
struct Recording {
    /// The log that replays the run from `start`, and from any of these versions of the scene. If the run was edited,
    /// that opens with an edit at tick 0 that takes each version back to `start`.
    CommandLog replayingOn(std::span<const Scene> versions) const;
    /// The log for a fresh run of the edited scene.
    CommandLog withoutEdits() const;

    Scene start;
    CommandLog log;
    bool isEdited = false;   ///< Whether the log has edits that were made live, and not only those of a script.
    bool isEarlier = false;  ///< Whether the run has been restarted or sought since.
};

/// The fields of the file.
const TypeDescriptor& recordingDescriptor();
/// Also checks that it fits the scene.
Result<CommandLog> readRecording(std::string_view text, const LoadedScene& scene, const std::string& folder = {});

/// `scene` is one that the log replays on. `relative` gives the path of an asset as the file is to have it.
std::string writeRecording(const CommandLog& log, const Scene& scene = {},
                           const std::function<std::string(const std::string&)>& relative = {});

}  // namespace covey
