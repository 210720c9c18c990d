#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/viewport/tools/tool.h"
#include "core/edit/walkers/doorways.h"
#include "core/edit/walkers/walls.h"

namespace covey {

/// Drags out rooms and walls, and cuts doorways through them. It stays in hand.
class WallTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    bool isGrounded() const override { return true; }
    FloorUse floorUse() const override { return FloorUse::Always; }
    QString measure(const Pointer& pointer) const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& /*pointer*/) override {}
    void release() override;
    bool takeBack() override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    /// A press, and what its release will do: cut the doorway, or else build the layout.
    struct Gesture {
        Vec3 start{0};
        std::optional<WallSpot> spot;
        std::optional<Doorway> doorway;
        std::vector<std::string> cutWalls;
        WallLayout layout;
    };

    /// What a press here begins.
    static Gesture gestureAt(const Pointer& pointer);

    std::optional<Gesture> gesture_;
};

}  // namespace covey
