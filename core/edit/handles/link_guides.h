#pragma once

#include <optional>
#include <vector>

#include "core/geometry/debug_lines.h"
#include "core/present/view/picking.h"
#include "core/scene/components/link.h"

namespace covey {

/// The way over a link, in the world: a jump's arc, a drop's step and fall, or a ladder's climb.
std::vector<Vec3> wayOver(const Link& link, const AffineTransform& placement);

/// Its way, with an arrowhead for each direction that it is taken in. It uses the pen as it is.
void drawLink(const Link& link, const AffineTransform& placement, const View& view, DebugLines& debugLines);

/// The link whose guide is at the pixel. `ignored` says for each entity whether to skip it, and may be empty.
std::optional<Pick> pickLink(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel);

}  // namespace covey
