#include "app/files/input_file.h"

#include "app/files/memory_guard.h"
#include "app/files/whole_file.h"

namespace covey {

Result<Replay> loadInputFile(const QString& path, const Scene& scene, const ResolvedScene& resolved) {
    if (path.isEmpty()) return Replay(scene);
    return unlessMemoryRunsOut([&]() -> Result<Replay> {
        const Result<std::string> text = readWholeFile(path, "an input recording");
        if (!text) return text.problems();
        const Result<Recording> recording = readRecording(*text, scene, resolved);
        if (!recording) return recording.problems();
        return {Replay(scene, *recording), recording.problems()};
    });
}

std::optional<Problem> saveInputFile(const Recording& recording, const QString& path) {
    WholeFile file(path);
    file.write(writeRecording(recording));
    return file.commit();
}

}  // namespace covey
