#pragma once

#include "app/editor/tools/tool.h"

namespace covey {

/// Pastes a clipping where it is clicked. An effect that is put on an agent rides on its whole flock.
class StampTool : public Tool {
public:
    StampTool(Document& document, SelectionModel& selection, Scene clipping)
        : Tool(document, selection), clipping_(std::move(clipping)) {}

    QString hint() const override;
    bool isGrounded() const override { return isWalker(clipping_, firstId()); }
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, Sketch& sketch) const override;

private:
    QString label() const { return QString::fromStdString(clipping_.entities.front().label()); }
    const std::string& firstId() const { return clipping_.entities.front().id(); }
    std::optional<Pick> carrierUnder(const Pointer& pointer) const;
    Vec3 offsetFor(const Pointer& pointer) const;

    Scene clipping_;
};

}  // namespace covey
