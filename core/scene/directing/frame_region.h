#pragma once

#include <string>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

/// A part of a camera's frame, whose shape the scene's width and height give. Edges are shares of the frame, from its
/// bottom left.
struct FrameRegion {
    std::string camera;
    float left = 0;
    float right = 1;
    float bottom = 0;
    float top = 1;
};

template <class Kind>
void addFrameRegion(DescriptorBuilder<Kind>& fields) {
    const auto addEdge = [&](float FrameRegion::* member, const char* key, const char* label, const char* help) {
        fields.add(member, key, label, help).limits(-10, 10).slider(0, 1).perMember(false);
    };
    addEdge(&FrameRegion::left, "left", "Left",
            "The region's left edge, from 0 at the frame's left to 1 at its right.");
    addEdge(&FrameRegion::right, "right", "Right", "The region's right edge. 0.33 ends the left third.");
    addEdge(&FrameRegion::bottom, "bottom", "Bottom",
            "The region's bottom edge, from 0 at the frame's bottom to 1 at its top.");
    addEdge(&FrameRegion::top, "top", "Top", "The region's top edge. 0.5 ends the lower half.");
    fields.add(&FrameRegion::camera, "camera", "Camera", "The camera whose frame is used.")
        .names(TextKind::Camera)
        .noneMeans("First camera");
    fields.check([](const Kind& region) -> std::optional<Conflict> {
        if (region.left >= region.right)
            return Conflict{"right", "the part has no width; raise this, or lower left", "left"};
        if (region.bottom >= region.top)
            return Conflict{"top", "the part has no height; raise this, or lower bottom", "bottom"};
        return std::nullopt;
    });
}

}  // namespace covey
