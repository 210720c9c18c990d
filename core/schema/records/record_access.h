#pragma once

#include <optional>
#include <string>

#include "core/base/problem.h"
#include "core/schema/fields/field.h"
#include "core/schema/records/field_path.h"

namespace covey {

// `own` is a record as written, and `inherited` is what its template gives, or null. `steps` is not empty.

/// The value that is written, or else the inherited one, or else the default.
Result<Value> valueAt(const TypeDescriptor& descriptor, const Value& own, const Value& inherited, PathSteps steps);

/// The same, in a record that has been merged with what it inherits.
Result<Value> mergedValueAt(const TypeDescriptor& descriptor, const Value& record, PathSteps steps);
/// The plain field that the steps end on, in such a record. Null if they lead to anything else, or through a component
/// that it lacks.
const Field* fieldAt(const TypeDescriptor& descriptor, const Value& record, PathSteps steps);

/// Sets or unsets the value in `own`, or says why the path leads nowhere. A value equal to the inherited one is unset.
std::optional<std::string> setAt(const TypeDescriptor& descriptor, Value& own, const Value& inherited, PathSteps steps,
                                 const std::optional<Value>& value);

}  // namespace covey
