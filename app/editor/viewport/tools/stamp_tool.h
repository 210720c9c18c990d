#pragma once

#include "app/editor/viewport/tools/tool.h"

namespace covey {

struct Doorway;

/// Pastes entities where it is clicked. An effect that is put on an agent rides on its whole flock. What is built of
/// obstacles and is put in a doorway stands in its middle, with its X axis along the wall.
class StampTool : public Tool {
public:
    StampTool(Document& document, SelectionModel& selection, Scene clipboard);

    QString hint() const override;
    bool isGrounded() const override { return baseHeight_ || isWalker(clipboard_, firstId()); }
    FloorUse floorUse() const override;
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    QString label() const { return QString::fromStdString(clipboard_.entities.front().label()); }
    const std::string& firstId() const { return clipboard_.entities.front().id(); }
    std::optional<Pick> carrierUnder(const Pointer& pointer) const;
    std::optional<Doorway> doorwayFor(const Pointer& pointer) const;
    float degreesFor(const Pointer& pointer) const;
    Vec3 landingFor(const Pointer& pointer) const;
    Vec3 offsetFor(const Pointer& pointer) const;

    Scene clipboard_;
    std::optional<float> baseHeight_;  ///< Set if it is built of obstacles, whose lowest point goes on the ground.
};

}  // namespace covey
