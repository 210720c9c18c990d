#include "app/editor/tools/path_tool.h"

#include "app/editor/document.h"
#include "core/edit/guides.h"
#include "core/edit/new_entities.h"

namespace covey {

QString PathTool::hint() const {
    if (points_.size() < 2) return tr("Click out the points of a path.");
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

bool PathTool::takeBack() {
    if (points_.empty()) return false;
    points_.pop_back();
    return true;
}

void PathTool::addPath(bool isClosed) {
    if (points_.size() >= 2) concludeByAdding(newPath(document().scene(), std::exchange(points_, {}), isClosed));
}

void PathTool::draw(const Pointer* pointer, Sketch& sketch) const {
    Path path{{}, newPathRadius, pointer && wouldClose(*pointer), true};
    for (const Vec3 point : points_) path.points.push_back({point});
    if (pointer && !path.closed && (points_.empty() || !pointer->isOver(points_.back())))
        path.points.push_back({pointer->workPoint()});
    drawEditedPath(path, {}, sketch);
}

}  // namespace covey
