#pragma once

#include <QString>
#include "core/scene/scene.h"

namespace covey {

/// A transition's conditions in words, such as "Fox closer than 2 m".
QString conditionsOf(const Value& transition, const Scene& scene);

/// A field in words, such as "Seek: Weight". `path` is within `components`, which are an entity's merged ones.
QString titleOfField(const Value& components, const std::string& path);

}  // namespace covey
