#pragma once

#include <QString>

#include "app/shell/launch.h"

class QObject;

namespace covey {

class PlaybackController;
class UsedFiles;

/// Shows a program's window until it is closed or, for a screenshot, until that is saved. Returns the exit status.
/// `used` is what the screenshot must not replace.
int runWindow(const QString& qmlFile, QObject& backend, PlaybackController& playback, const Launch& launch,
              const UsedFiles& used);

/// Draws the launch's screenshot as an exported frame, with no window. Returns the exit status.
int saveStill(PlaybackController& playback, const Launch& launch, const UsedFiles& used);

}  // namespace covey
