#pragma once

#include <map>
#include <span>

#include <QDir>
#include <QFile>

#include "app/export/work_folder.h"
#include "app/files/whole_file.h"
#include "core/assets/asset_store.h"
#include "core/io/export/bake/export_sink.h"

namespace covey {

/// What a FileSink throws. With no problem, the user cancelled.
struct ExportStopped : std::exception {
    explicit ExportStopped(std::optional<Problem> cause = {}) : problem(std::move(cause)) {}
    std::optional<Problem> problem;
};

/// Where an export goes. Nothing of it is on the disk until `commit`.
class FileSink : public ExportSink {
public:
    FileSink(const QString& path, std::shared_ptr<AssetStore> assets, Progress progress);

    void write(std::string_view bytes) override;
    std::string writeBeside(const std::string& name, std::string_view bytes) override;
    std::uint64_t stash(std::string_view bytes) override;
    void fetch(std::uint64_t place, std::span<char> bytes) override;
    std::shared_ptr<const std::string> pngOf(const std::string& image) override;
    std::shared_ptr<const std::string> pngOfTexture(const std::shared_ptr<const std::string>& bytes) override;
    void report(double shareDone) override;

    /// For a library that writes by itself.
    int descriptor() const { return file_.descriptor(); }
    /// Another file, which replaces any at that path when this one is committed.
    void writeCompanion(const QString& path, std::string_view bytes);
    /// From now on `write` goes to a working file of this name.
    void divertTo(const QString& name);
    /// Ends that, and returns the working file's path.
    QString endDiversion();
    void commit();

private:
    QDir folder_;
    /// In the same folder, since the system's temporary one may be small, or in memory.
    WorkFolder work_;
    WholeFile file_;
    QFile stash_;
    QFile diverted_;  ///< Open while it takes what is written.
    std::map<QString, WholeFile> companions_;
    std::map<std::string, std::string> beside_;  ///< The files that are still to be written, by name.
    /// By the texture that each was made of, so that the parts that share one go on sharing it.
    std::map<std::shared_ptr<const std::string>, std::shared_ptr<const std::string>> pngs_;
    std::shared_ptr<AssetStore> assets_;
    Progress progress_;
};

}  // namespace covey
