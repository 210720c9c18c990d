#pragma once

#include "app/editor/viewport/tools/drags.h"

namespace covey {

/// Selects what is clicked or boxed, and drags handles and the selection. With a mode, it has that gizmo too.
class SelectTool : public Tool {
public:
    SelectTool(Document& document, SelectionModel& selection, std::optional<GizmoMode> mode)
        : Tool(document, selection), mode_(mode) {}

    QString hint() const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void release() override { finish(); }
    void finish() override;
    void drawHandles(const Pointer& pointer, DebugLines& debugLines) const override;

private:
    /// The selected thing, if a member of a flock happens to be in front of it.
    std::optional<Pick> selectedBehind(const Pointer& pointer, const Pick& front) const;
    void selectBoxed(const Pointer& pointer, Vec2 corner);

    std::optional<GizmoMode> mode_;
    std::optional<Drag> drag_;
    std::optional<GizmoHandle> handle_;
    std::optional<Vec2> boxCorner_;
    Selection before_;
    std::optional<Selection> ifClicked_;
};

}  // namespace covey
