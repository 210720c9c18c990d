#pragma once

#include <functional>
#include "app/editor/viewport/tools/tool.h"
#include "core/edit/handles/gizmo.h"
#include "core/edit/selection.h"

namespace covey {

/// A drag that edits the scene.
struct Drag {
    QString name;
    /// The scene as it was when the drag began, changed for where the pointer is now.
    std::function<Result<Scene>(const Scene& before, const Pointer& pointer)> edit;
    std::optional<std::size_t> point;  ///< The point of the path that it holds.
    bool makesPoint = false;
};

// Each begins where `pointer` is pressed. Those that are optional do so only if it is over their handle.

/// Of a point of the selected path, its radius, or a new point between two.
std::optional<Drag> dragOfPath(const Pointer& pointer, const Selection& selection);
std::optional<Drag> dragOfEmitter(const Pointer& pointer, const Selection& selection);
/// Of the end of the selected link, which lands on the floor under the pointer.
std::optional<Drag> dragOfLinkEnd(const Pointer& pointer, const Selection& selection);
std::optional<Drag> dragOfGizmo(const Pointer& pointer, const Selection& selection, GizmoMode mode);
/// Of the selection itself, held at `point`.
Drag dragOfSelection(const Pointer& pointer, const Selection& selection, Vec3 point);

void drawPathHandles(const Pointer& pointer, const Selection& selection, DebugLines& debugLines);
void drawLinkHandle(const Pointer& pointer, const Selection& selection, DebugLines& debugLines);
void drawEmitterHandles(const Pointer& pointer, const Selection& selection, DebugLines& debugLines);
/// Nothing if there is nothing that it could change. With a point of a path selected, a move is of that. With members
/// selected, it changes their layer.
std::optional<Gizmo> gizmoOf(const Pointer& pointer, const Selection& selection, GizmoMode mode);

}  // namespace covey
