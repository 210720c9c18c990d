#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Formation : GoalBase {
    enum class Shape : std::uint8_t { Line, Column, Wedge, Ring, Points };
    std::string target;
    Shape shape = Shape::Line;
    float spacing = 1.5F;
    std::vector<Vec3> points;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Formation::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Formation>("formation", "Formation",
                                            "Keeps a slot beside a leader. All who follow it in one shape share the "
                                            "slots, close ranks when one leaves, "
                                            "and fall into single file where there is no room.");
        fields
            .add(&Formation::target, "target", "Leader",
                 "An entity, a #tag or a @memory; the nearest member leads. If empty, this flock's first member does.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("First member");
        fields.choice(
            &Formation::shape, "shape", "Shape",
            "A line is abreast of the leader, a column and a wedge are behind it, and a ring is round it.",
            {{"line", "Line"}, {"column", "Column"}, {"wedge", "Wedge"}, {"ring", "Ring"}, {"points", "Points"}});
        fields.add(&Formation::spacing, "spacing", "Spacing", "The distance between one slot and the next.")
            .unit("m")
            .limits(0.001, 1e6)
            .slider(0.3, 5);
        fields
            .add(&Formation::points, "points", "Points",
                 "The slots, from the leader, whose front is +Z. The first are filled first, and any more members "
                 "follow in a column.")
            .unit("m")
            .limits(-1e6, 1e6)
            .shownWhen("shape", {"points"});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
