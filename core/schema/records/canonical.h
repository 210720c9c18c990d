#pragma once

#include "core/schema/fields/field.h"

namespace covey {

/// The one way to write this value, such as a color in lower case. An invalid value stays as it is.
Value canonicalValue(const Field& field, const Value& value);

/// The record with its keys in the descriptor's order, unknown keys last, and without the values that are the default.
/// A default stays where it overrides something in `inherited`, which is null if there is no template.
Value canonicalRecord(const TypeDescriptor& descriptor, const Value& record, const Value& inherited);

}  // namespace covey
