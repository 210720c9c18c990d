#pragma once

#include "app/editor/viewport/tools/drags.h"

namespace covey {

/// Selects members of one entity by a click, a box or a lasso. Its gizmo moves them by a layer.
class MemberTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void release() override { finish(); }
    void finish() override;
    void drawHandles(const Pointer& pointer, DebugLines& debugLines) const override;

private:
    /// Takes these in place of the members that were selected at the press or, with Shift or Ctrl, adds or removes
    /// them.
    void choose(const Pointer& pointer, const std::string& entity, const std::vector<std::uint32_t>& members);

    Selection before_;
    double playhead_ = 0;
    std::optional<Drag> drag_;
    std::optional<GizmoHandle> handle_;
    std::vector<Vec2> outline_;  ///< In pixels, from the press on.
};

}  // namespace covey
