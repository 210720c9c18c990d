#pragma once

#include "core/schema/fields/field.h"

namespace covey {

/// The JSON Schema (draft 7) of a record. It allows unknown keys, as the reader does.
Value jsonSchemaOf(const TypeDescriptor& descriptor);

}  // namespace covey
