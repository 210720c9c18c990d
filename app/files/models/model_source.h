#pragma once

#include <functional>

#include <QStringList>

#include "app/files/used_files.h"
#include "core/scene/components/agent.h"

namespace covey {

/// A model that is being imported, as the glTF file that a scene is to name. An FBX or OBJ file becomes a .glb, which
/// stays in memory until `commit`, so an import that is refused or canceled leaves nothing behind.
class ModelSource {
public:
    enum class Use : std::uint8_t { Scenery, SolidScenery, Agents };

    /// A converted file goes in `folder`. `command` is the path of the program `covey`, which converts it in a process
    /// of its own. That is ended once `isCanceled`, which is asked on the calling thread.
    static Result<ModelSource> open(const QString& file, const QString& folder, const QString& command,
                                    const std::function<bool()>& isCanceled = {});
    static bool needsConversion(const QString& file);

    /// The file that the user chose.
    const QString& file() const { return file_; }
    /// Absolute. It is the file itself, if that is glTF.
    const QString& path() const { return path_; }

    /// What the conversion left out.
    const Problems& warnings() const { return warnings_; }
    /// Whether it has a clip that walks, runs, flies or swims.
    bool isCreature() const;
    /// Whether `commit` would write anything.
    bool isOutOfDate() const;

    /// See `importScenery` and `importAgents`. The entities are named after the file.
    Result<Scene> scene(Use use) const;
    /// See `appearanceOfModel`.
    Result<Value> appearanceFor(const Agent& agent) const;

    /// The file, all that it names, and the converted file.
    UsedFiles usedFiles() const;
    /// Writes the converted file, if there is one. It replaces only an earlier conversion of the same file.
    std::optional<Problem> commit() const;

private:
    Problems withOwnWarnings(const Problems& others) const;

    QString file_;
    QString path_;
    std::shared_ptr<const std::string> converted_;  ///< Null if the file is glTF.
    QStringList sidecars_;                          ///< Of a converted file: its materials and textures.
    Problems warnings_;
    std::shared_ptr<AssetStore> assets_;  ///< It reads `path_` from memory.
};

/// The program `covey` that lies beside another of Covey's.
QString commandBeside(const QString& program);

}  // namespace covey
