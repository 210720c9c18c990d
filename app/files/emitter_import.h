#pragma once

#include <QString>
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

/// A scene of one entity, named after the .sks, .pex or .plist file whose emitter it has.
Result<Scene> importEmitterFile(const QString& path);

/// The same with what it takes to show it as it was made: a plain background, and a camera that faces it.
Result<Scene> importEmitterAsScene(const QString& path);

}  // namespace covey
