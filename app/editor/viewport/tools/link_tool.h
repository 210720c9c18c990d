#pragma once

#include <optional>

#include "app/editor/viewport/tools/tool.h"
#include "core/scene/components/link.h"

namespace covey {

/// Adds a link between two points on floors, with two clicks or one drag.
class LinkTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    bool isGrounded() const override { return true; }
    FloorUse floorUse() const override { return FloorUse::Always; }
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { link_ = linkTo(pointer); }
    void click(const Pointer& /*pointer*/) override {}
    void release() override;
    bool takeBack() override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    /// Nothing without a start, or while the pointer is still on that.
    std::optional<Link> linkTo(const Pointer& pointer) const;

    std::optional<Vec3> start_;
    std::optional<Link> link_;  ///< What a release adds.
};

}  // namespace covey
