#pragma once

#include <cstdint>

#include "app/editor/viewport/tools/tool.h"
#include "core/edit/new_entities.h"

namespace covey {

/// Puts one new thing where it is clicked.
class PlaceTool : public Tool {
public:
    enum class Kind : std::uint8_t { Agent, Flock, Emitter, Obstacle, Volume, Light, Camera };

    PlaceTool(Document& document, SelectionModel& selection, Kind kind) : Tool(document, selection), kind_(kind) {}

    QString hint() const override;
    bool isGrounded() const override { return kind_ == Kind::Obstacle; }
    FloorUse floorUse() const override;
    void click(const Pointer& pointer) override;
    void draw(const Pointer* pointer, DebugLines& debugLines) const override;

private:
    /// The agent that a click would give a trail to.
    std::optional<Pick> carrierUnder(const Pointer& pointer) const;
    /// For all but a camera.
    Entity entityFor(const Pointer& pointer) const;
    NewSizes sizesFor(const Pointer& pointer) const;
    void giveTrail(const ResolvedEntity& carrier);
    Vec3 pointUnder(const Pointer& pointer) const { return isGrounded() ? pointer.groundPoint() : pointer.workPoint(); }

    Kind kind_;
};

}  // namespace covey
