#pragma once

#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// For the set of a locked entity's own members: gives them the clips of their take, if its mesh has those.
void applyRecordedClips(const MemberView& members, float blend, InstanceSet& set);

}  // namespace covey
