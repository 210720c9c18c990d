#pragma once

#include <QLockFile>
#include <QTemporaryDir>
#include <optional>
#include "app/export/export_report.h"

namespace covey {

/// While any of these lives, Ctrl+C and other requests to end are held back, so that a job can stop and clear up. The
/// last one to go then ends the program as they would have. Any thread may make one.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

    /// Whether the program has been asked to end.
    static bool isPending();
};

/// Reports a job's progress. False once it should stop: the user has cancelled it, or asked the program to end.
bool goesOn(const Progress& progress, double shareDone);

/// A hidden folder for a job's unfinished files, which goes away with this object, after Ctrl+C too. One that a killed
/// job left is removed when the next is made beside it.
class WorkFolder {
public:
    explicit WorkFolder(const QString& parent);

    /// What went wrong if it could not be made.
    std::optional<Problem> failure() const;
    QString pathOf(const QString& name) const { return folder_.filePath(name); }

private:
    HeldSignals signals_;  ///< First, so that the program ends only once the folder is gone.
    QTemporaryDir folder_;
    QLockFile lock_;  ///< Tells other jobs that this one is alive.
};

}  // namespace covey
