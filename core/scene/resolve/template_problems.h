#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

/// A fault in a template shows in every entity that is based on it. This lists each once, on the template that has
/// the field. An error that only an instance has stays with that instance, since its own values bring it about.
Problems movedToTemplates(Problems problems, const Scene& scene);

}  // namespace covey
