#pragma once

#include <gmock/gmock.h>

#include <QtEndian>

#include "app/export/export_job.h"
#include "app/files/scene_file.h"
#include "core/schema/json/json_reader.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {

/// A .glb's JSON and its buffer.
inline std::pair<Value, std::string> partsOfGlb(const std::string& bytes) {
    const auto length = qFromLittleEndian<quint32>(&bytes.at(12));
    return {readJson(bytes.substr(20, length))->value, bytes.substr(std::min<std::size_t>(28 + length, bytes.size()))};
}

class Exporting : public testing::Test {
public:
    static ExportJob jobOf(const LoadedScene& scene, const BakeRange& range) { return {scene, {}, {1}, range}; }
    static LoadedScene everyLook() {
        return *loadSceneFile(QString::fromStdString(projectPath("tests/scenes/every-look.covey.json")));
    }

    /// Returns the file's bytes, and keeps the report. It throws, which fails the test, if there is none.
    std::string exported(const LoadedScene& scene, const QString& name, const BakeRange& range,
                         const EntityFilter& only = {}) {
        ExportJob job = jobOf(scene, range);
        job.only = only;
        const Result<ExportReport> result = exportScene(job, folder.path(name), {});
        if (!result) throw std::runtime_error(describe(result.problems()));
        report = *result;
        return folder.read(name);
    }

    Folder folder;
    ExportReport report;
};

}  // namespace covey::test
