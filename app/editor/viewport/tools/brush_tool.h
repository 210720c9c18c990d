#pragma once

#include "app/editor/viewport/tools/tool.h"
#include "core/base/random.h"

namespace covey {

/// Paints members into the selected flock if that starts from points, and otherwise into a new one. Or erases them.
class BrushTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override { return tr("Drag to paint agents. Hold Shift to erase. Esc ends."); }
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& /*pointer*/) override {}
    void release() override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    void paint(const Pointer& pointer, const AffineTransform& space, Value::Array& points);

    Random random_;
    Vec2 lastPixel_{0};
};

}  // namespace covey
