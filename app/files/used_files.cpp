#include "app/files/used_files.h"

#include <QFileInfo>

#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/audio/sound_files.h"
#include "core/scene/rewrite_texts.h"

namespace covey {

std::set<std::string> assetFilesOf(const Scene& scene, AssetStore& assets) {
    std::set<std::string> paths;
    withAssetPaths(scene, [&](const std::string& path) { return *paths.insert(path).first; });
    std::set<std::string> models;
    withTextsRewritten(scene, [&](TextKind kind, const std::string& text) {
        if (kind == TextKind::Model && models.insert(text).second)
            for (const std::string& sidecar : sidecarsOf(assets, text)) paths.insert(sidecar);
        return text;
    });
    return paths;
}

UsedFiles::UsedFiles(const Scene& scene, AssetStore& assets, const QString& scenePath) {
    add(scenePath, "the scene itself");
    add(QString::fromStdString(bankPath("")), "the default sound bank");
    addAssetsOf(scene, assets);
}

void UsedFiles::addAssetsOf(const Scene& scene, AssetStore& assets) {
    for (const std::string& path : assetFilesOf(scene, assets))
        add(QString::fromStdString(path), "a file that the scene uses");
}

void UsedFiles::add(const QString& path, const std::string& role) {
    if (!path.isEmpty()) uses_.try_emplace(realPathOf(path), Use{role, FileStamp::of(path.toStdString())});
}

std::optional<Problem> UsedFiles::refusalOf(const QString& output) const {
    const QString real = realPathOf(output);
    const std::optional<FileStamp> stamp = FileStamp::of(output.toStdString());
    const auto refusal = [](const QString& path, const std::string& role) {
        return Problem{"", "it would replace " + role + ", \"" + QFileInfo(path).fileName().toStdString() +
                               "\"; choose another name"};
    };
    for (const auto& [path, use] : uses_) {
        // A path that is missing only because of its case means that file.
        if (!use.stamp && path.compare(real, Qt::CaseInsensitive) == 0) return refusal(path, use.role);
        // Only the disk knows whether two names are one file. The stamps spare asking it about each.
        std::error_code ignored;
        if (path == real || (stamp && stamp == use.stamp &&
                             std::filesystem::equivalent(QFileInfo(path).filesystemFilePath(),
                                                         QFileInfo(real).filesystemFilePath(), ignored)))
            return refusal(path, use.role);
    }
    return std::nullopt;
}

}  // namespace covey
