#pragma once

#include <optional>
#include <string>
#include <vector>
#include "core/scene/scene.h"
#include "core/schema/fields/field.h"

namespace covey {

/// The ids that a reference to an item can name, in order. `components` are those of the entity that refers.
/// Of values, these are its counters and facts.
std::vector<std::string> itemNames(TextKind kind, const Value& components, const Scene& scene);

/// Whether an entity with these components has counters and facts of its own, if any, and not its parent's.
bool keepsOwnValues(const Value& components);
/// A large value that its counter or fact of this name may have. Nothing if it has none.
std::optional<double> typicalValue(const Value& components, std::string_view name);

}  // namespace covey
