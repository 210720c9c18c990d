#pragma once

#include <memory>
#include "core/base/problem.h"
#include "core/scene/resolved_scene.h"
#include "core/schema/field_path.h"

namespace covey {

struct Field;

/// Whether the field at these steps, which start with a component, can have keys.
bool takesKeys(const Field& field, PathSteps steps);

/// Checks each track against the field that it names. `written` is the components of the entity at `entityPath`.
void checkAnimation(const Animation& animation, const Value& written, const std::string& entityPath,
                    Problems& problems);

/// Whether any key lies at or after this time.
bool isAnimatedAfter(const ResolvedScene& scene, double seconds);

/// The scene with its keyed fields as they are at this time. With `followsOn`, `scene` is the one of a tick before, and
/// what has moved since remembers where it was.
std::shared_ptr<const ResolvedScene> animatedAt(const std::shared_ptr<const ResolvedScene>& scene, double seconds,
                                                bool followsOn);

}  // namespace covey
