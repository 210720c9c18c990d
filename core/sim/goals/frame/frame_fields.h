#pragma once

#include "core/scene/components/module_fields.h"
#include "core/scene/directing/frame_region.h"

namespace covey {

struct Framing : GoalBase, FrameRegion {
    enum class Keep : std::uint8_t { In, Out };
    Keep keep = Keep::In;
    float lookAhead = 1;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Framing::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Framing>("frame", "Keep in frame",
                                          "Stays in a region of the camera's frame, or out of it. Near the edge a "
                                          "weight of 1 overrules the other goals.");
        fields.choice(&Framing::keep, "keep", "Keep", "Whether members stay inside the region below, or outside it.",
                      {{"in", "Inside region"}, {"out", "Outside region"}});
        addFrameRegion(fields);
        addLookAhead(fields, &Framing::lookAhead,
                     "How long before an edge a member begins to turn, if it is nimble enough.");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
