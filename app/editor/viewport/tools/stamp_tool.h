#pragma once

#include "app/editor/viewport/tools/tool.h"

namespace covey {

/// Pastes entities where it is clicked. An effect that is put on an agent rides on its whole flock.
class StampTool : public Tool {
public:
    StampTool(Document& document, SelectionModel& selection, Scene clipboard)
        : Tool(document, selection), clipboard_(std::move(clipboard)) {}

    QString hint() const override;
    bool isGrounded() const override { return isWalker(clipboard_, firstId()); }
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    QString label() const { return QString::fromStdString(clipboard_.entities.front().label()); }
    const std::string& firstId() const { return clipboard_.entities.front().id(); }
    std::optional<Pick> carrierUnder(const Pointer& pointer) const;
    Vec3 offsetFor(const Pointer& pointer) const;

    Scene clipboard_;
};

}  // namespace covey
