#pragma once

#include "app/editor/viewport/tools/tool.h"

namespace covey {

/// Places an entity that is based on a template with each click.
class InstanceTool : public Tool {
public:
    InstanceTool(Document& document, SelectionModel& selection, std::string base)
        : Tool(document, selection), base_(std::move(base)) {}

    QString hint() const override { return tr("Each click places one. Esc ends."); }
    bool isGrounded() const override;
    FloorUse floorUse() const override;
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    Vec3 pointUnder(const Pointer& pointer) const;

    std::string base_;
};

}  // namespace covey
