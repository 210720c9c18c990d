#pragma once

#include "core/base/problem.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

/// The entities that an export holds. All of them run, whatever it says.
struct EntityFilter {
    /// Each is an id or a "#tag". With none, every entity passes.
    std::vector<std::string> targets;
    /// Only the members of the entities that are named pass, without their descendants, particles or cloth.
    bool isMembersOnly = false;

    /// For each entity, whether a target names it or one of its ancestors.
    std::vector<bool> passesIn(const ResolvedScene& scene) const;
    /// One for each target that names nothing that runs.
    Problems problemsIn(const ResolvedScene& scene) const;
};

}  // namespace covey
