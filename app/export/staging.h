#pragma once

#include <map>
#include <optional>
#include "app/export/work_folder.h"

namespace covey {

/// Files to copy into a folder: from their paths in it to those that they have now.
using FileCopies = std::map<QString, QString>;

/// Files that come into a folder together, once all are written. Until then what is there stays as it is.
class Staging {
public:
    /// `folder` need not exist, but its parent must.
    explicit Staging(const QString& folder);

    /// What went wrong if there is no room to write in.
    std::optional<Problem> failure() const;
    /// Where to write the file that will have this path in the folder.
    QString pathOf(const QString& name) const { return room_.pathOf("files/" + name); }
    Result<ExportReport> copy(const FileCopies& files, const Progress& progress) const;
    std::optional<Problem> commit() const;

private:
    QString folder_;
    WorkFolder room_;
};

}  // namespace covey
