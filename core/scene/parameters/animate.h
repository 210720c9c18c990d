#pragma once

#include "core/base/problem.h"
#include "core/schema/fields/field.h"
#include "core/schema/records/field_path.h"

namespace covey {

struct Animation;

/// Whether the field at these steps, which start within an entity's components or the settings, can have keys.
bool takesKeys(const Field& field, PathSteps steps);

/// Checks each track against the field that it names. `written` is the record at `path` that has the animation, and
/// `descriptor` describes that record.
void checkAnimation(const Animation& animation, const TypeDescriptor& descriptor, const Value& written,
                    const std::string& path, Problems& problems);

}  // namespace covey
