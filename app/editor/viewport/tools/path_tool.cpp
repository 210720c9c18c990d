#include "app/editor/viewport/tools/path_tool.h"

#include "app/editor/document/document.h"
#include "core/edit/handles/guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/path_edits.h"

namespace covey {

QString PathTool::hint() const {
    if (points_.size() < 2) return tr("Click out the points of a path, or drag to sketch it.");
    return tr(
        "Click the first point to close the loop, or press Enter to finish. Backspace takes a point back; Esc "
        "cancels.");
}

void PathTool::click(const Pointer& pointer) {
    if (wouldClose(pointer))
        addPath(true);
    else if (!points_.empty() && pointer.isOver(points_.back()))
        addPath(false);
    else
        points_.push_back(pointer.workPoint());
}

bool PathTool::press(const Pointer& pointer) {
    sizes_ = NewSizes::among(pointer.walkers());
    stroke_ = {pointer.workPoint()};
    tolerance_ = std::abs(22 * pointer.view.metersPerPixel(stroke_.front()));
    return true;
}

void PathTool::drag(const Pointer& pointer) { stroke_.push_back(pointer.workPoint()); }

void PathTool::release() {
    const std::vector<Vec3> stroke = std::exchange(stroke_, {});
    if (stroke.size() < 2) return;
    const std::vector<Vec3> drawn = simplified(stroke, tolerance_);
    // A click that slipped is still a click.
    if (drawn.size() == 2 && glm::distance(drawn.front(), drawn.back()) < tolerance_) {
        points_.push_back(drawn.front());
        return;
    }
    points_.insert(points_.end(), drawn.begin(), drawn.end());
    const bool isLoop = points_.size() > 3 && glm::distance(points_.front(), points_.back()) < 1.6F * tolerance_;
    if (isLoop) points_.pop_back();
    addPath(isLoop);
}

bool PathTool::takeBack() {
    if (points_.empty()) return false;
    points_.pop_back();
    return true;
}

void PathTool::addPath(bool isClosed) {
    if (points_.size() >= 2)
        concludeByAdding(newPath(document().scene(), std::exchange(points_, {}), isClosed, sizes_));
}

void PathTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    debugLines.pen(LineStyle::Selected, 2).polyline(stroke_);
    if (stroke_.size() > 1) pointer = nullptr;
    const NewSizes sizes = pointer ? NewSizes::among(pointer->walkers()) : sizes_;
    Path path{{}, sizes.pathRadius, pointer && wouldClose(*pointer), true};
    for (const Vec3 point : points_) path.points.push_back({point});
    if (pointer && !path.closed && (points_.empty() || !pointer->isOver(points_.back())))
        path.points.push_back({pointer->workPoint()});
    drawEditedPath(path, {}, debugLines);
}

}  // namespace covey
