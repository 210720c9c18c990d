#pragma once

#include <functional>
#include <string>
#include "core/scene/scene.h"
#include "core/schema/fields/field.h"

namespace covey {

using TextRewrite = std::function<std::string(TextKind kind, const std::string& text)>;

/// Passes every text that the entities set in a known field through `rewrite`, those of lists too. A reference
/// that becomes empty is taken out of its list.
Scene withTextsRewritten(const Scene& scene, const TextRewrite& rewrite);

/// The same, for the paths of files alone.
Scene withAssetPaths(const Scene& scene, const std::function<std::string(const std::string& path)>& rewrite);

}  // namespace covey
