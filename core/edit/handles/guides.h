#pragma once

#include "core/edit/selection.h"
#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Draws what the player does not show: every path and marker, and the selection's volumes, ranges and handles.
void drawGuides(const DrawList& list, const std::vector<bool>& hidden, const View& view, const Selection& selection,
                DebugLines& debugLines);

/// A path as it is shown when selected, or while it is being drawn.
void drawEditedPath(const Path& path, const AffineTransform& placement, DebugLines& debugLines);

/// A ring that faces the eye, with a radius in pixels.
void drawRing(const View& view, Vec3 at, float pixels, DebugLines& debugLines);

/// Shows how high a point is.
void drawPlumbLine(Vec3 point, DebugLines& debugLines);
/// Shows where a click would put something.
void drawLanding(Vec3 point, DebugLines& debugLines);

}  // namespace covey
