#pragma once

#include <string>
#include <vector>
#include "core/scene/scene.h"
#include "core/schema/fields/field.h"

namespace covey {

/// The ids that a reference to an item can name, in order. `components` are those of the entity that refers.
std::vector<std::string> itemNames(TextKind kind, const Value& components, const Scene& scene);

}  // namespace covey
