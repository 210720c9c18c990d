#pragma once

#include "app/editor/viewport/tools/tool.h"

namespace covey {

/// Pins the vertex of the selected cloth that is clicked, or frees it.
class PinTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return tr("Click a vertex of the cloth to pin it, or a pin to take it out. Esc ends.");
    }
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    struct Vertex {
        Cloth cloth;
        std::size_t number = 0;
        Vec3 position{0};
    };

    std::optional<Vertex> vertexUnder(const Pointer& pointer) const;
};

}  // namespace covey
