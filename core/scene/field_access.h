#pragma once

#include <optional>
#include <string_view>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

/// What a field path gives: the value that is written, or else the template's, or else the default.
Result<Value> fieldValue(const Scene& scene, std::string_view path);

/// The scene with `value` at the field path, which may also name a component, a list's item or a part of a value.
/// Without a value the field is unset, and an item or component of the entity's own is removed.
/// Only the path is checked: `resolve` says whether the result is valid.
Result<Scene> withField(Scene scene, std::string_view path, const std::optional<Value>& value);

}  // namespace covey
