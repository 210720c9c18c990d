#pragma once

#include <QString>

#include "app/shell/launch.h"

class QObject;

namespace covey {

class Stage;

/// Shows a program's window until it is closed or, for a screenshot, until that is saved. Returns the exit status.
int runWindow(const QString& qmlFile, QObject& backend, Stage& stage, const Launch& launch);

}  // namespace covey
