#pragma once

#include <QStringList>
#include "app/export/staging.h"

namespace covey {

// A runtime is a folder with Covey's programs and all that they load, so that they run where nothing is installed.
// The archive and a pack with a player each hold one, and beside it copies of the starter.

#if defined(Q_OS_WIN)
inline constexpr const char* starterExtension = ".cmd";
#elif defined(Q_OS_MACOS)
inline constexpr const char* starterExtension = ".command";
#else
inline constexpr const char* starterExtension = ".run";
#endif

/// The player that lies beside the running program.
QString playerProgram();

/// Qt gives the C library the user's locale, in which libraries would no longer read "29.97" as a number. Call this
/// once the application object is made, and before any thread starts.
void keepDecimalPoints();

/// If the running program lies in a runtime, makes that one's sound bank the default, and returns its fonts.
QStringList adoptOwnRuntime();

/// What makes a runtime for these programs, which lie in one folder.
Result<FileCopies> runtimeOf(const QStringList& programs);

/// The starter that came with this program. A copy that is named as a scene, with `starterExtension`, plays that scene.
QString starterOf(const QString& program);

}  // namespace covey
