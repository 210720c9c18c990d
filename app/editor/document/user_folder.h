#pragma once

#include <QDir>
#include <QStandardPaths>

namespace covey {

/// Where the editor keeps something of the user's. It may not exist yet.
inline QDir userFolder(const QString& name) {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Covey/" + name};
}

}  // namespace covey
