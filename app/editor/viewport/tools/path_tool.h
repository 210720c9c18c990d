#pragma once

#include <vector>

#include "app/editor/viewport/tools/tool.h"
#include "core/edit/new_entities.h"

namespace covey {

/// Draws a path, a point for each click, or freehand with a drag. It joins the scene as one undo step when it is
/// finished.
class PathTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    void click(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void finish() override { addPath(false); }
    bool takeBack() override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    bool wouldClose(const Pointer& pointer) const { return points_.size() > 2 && pointer.isOver(points_.front()); }
    void addPath(bool isClosed);

    std::vector<Vec3> points_;
    std::vector<Vec3> stroke_;
    NewSizes sizes_;
    float tolerance_ = 0;  ///< Meters by which the path may stray from the stroke.
};

}  // namespace covey
