#pragma once

#include "core/schema/fields/field.h"

namespace covey {

/// The record `base` with `overrides` laid over it. Records merge by key and lists by id; other values are replaced.
/// Either may be invalid: what does not fit is passed on for the reader to report.
Value merged(const TypeDescriptor& descriptor, const Value& base, const Value& overrides);

}  // namespace covey
