#pragma once

#include "core/scene/parameters/parameters.h"

namespace covey {

/// What the steps of a field path lead to in a running entity's components, as JSON with every field spelled out: with
/// its template's values, the defaults, properties, keys and moves. A field that each member has its own value of stays
/// "$name".
Result<Value> presentValue(const Parameters& parameters, EntityIndex entity, PathSteps steps);
/// The same in the settings, which are written as `written`.
Result<Value> presentSetting(const Parameters& parameters, const Value& written, PathSteps steps);

}  // namespace covey
