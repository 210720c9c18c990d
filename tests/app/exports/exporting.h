#pragma once

#include <gmock/gmock.h>

#include "app/export/export_job.h"
#include "app/files/scene_file.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {

class Exporting : public testing::Test {
public:
    static ExportJob jobOf(const LoadedScene& scene, const BakeRange& range) { return {scene, {}, {1}, range}; }
    static LoadedScene everyLook() {
        return *loadSceneFile(QString::fromStdString(projectPath("tests/scenes/every-look.covey.json")));
    }

    /// Returns the file's bytes, and keeps the report. It throws, which fails the test, if there is none.
    std::string exported(const LoadedScene& scene, const QString& name, const BakeRange& range) {
        const Result<ExportReport> result = exportScene(jobOf(scene, range), folder.path(name), {});
        if (!result) throw std::runtime_error(describe(result.problems()));
        report = *result;
        return folder.read(name);
    }

    Folder folder;
    ExportReport report;
};

}  // namespace covey::test
