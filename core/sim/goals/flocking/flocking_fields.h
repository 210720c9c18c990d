#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

enum class Neighbors : std::uint8_t { Radius, Nearest, All };
enum class Response : std::uint8_t { Natural, Linear };

/// A goal that looks at other agents.
struct FlockingGoal : GoalBase {
    Neighbors neighbors = Neighbors::Radius;
    float radius = 3;
    int count = 7;
    float viewAngle = 360;
    std::vector<std::string> among;
    Response response = Response::Natural;
};

struct Separate : FlockingGoal {
    Separate() { radius = 1; }
    std::optional<float> distance;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Align : FlockingGoal {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Cohere : FlockingGoal {
    float lengthwise = 1;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

template <class Kind>
TypeDescriptor flockingDescriptor(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.choice(&FlockingGoal::neighbors, "neighbors", "Neighbors",
                  "Which agents count as neighbors: those within a radius, the nearest few, or all.",
                  {{"radius", "In radius"}, {"nearest", "Nearest"}, {"all", "All"}});
    fields.add(&FlockingGoal::radius, "radius", "Radius", "Agents closer than this are its neighbors.")
        .unit("m")
        .limits(0)
        .slider(0, 15)
        .shownWhen("neighbors", {"radius"});
    fields.takeNames(Names::Properties);
    if constexpr (std::is_same_v<Kind, Separate>)
        fields
            .add(&Separate::distance, "distance", "Max distance",
                 "Only neighbors closer than this push the member away, which keeps the spacing in a crush.")
            .unit("m")
            .limits(0.001)
            .slider(0.1, 5)
            .noneMeans("No limit")
            .shownWhen("neighbors", {"nearest"});
    fields
        .add(&FlockingGoal::count, "count", "Neighbor count",
             "How many of the nearest agents count. Starlings use about seven.")
        .limits(1, mostNearest)
        .slider(1, 20)
        .shownWhen("neighbors", {"nearest"});
    if constexpr (std::is_same_v<Kind, Cohere>)
        fields
            .add(&Cohere::lengthwise, "lengthwise", "Lengthwise pull",
                 "Multiplies the pull along the direction of travel. Above 1 a flock forms a broad front, and below 1 "
                 "a stream.")
            .limits(0, 100)
            .slider(0, 5);
    fields.group("Perception");
    addViewAngle(fields, &FlockingGoal::viewAngle, "The full angle of the cone in which neighbors are seen.");
    fields
        .add(&FlockingGoal::among, "among", "Neighbors from",
             "The ids and #tags of the entities whose members can be neighbors.")
        .names(TextKind::Target)
        .noneMeans("This flock");
    fields.choice(&FlockingGoal::response, "response", "Response",
                  "Natural pushes are bounded, so weights compare across goals. Linear ones grow with distance, as in "
                  "many published models.",
                  {{"natural", "Natural"}, {"linear", "Linear"}});
    return fields.finish();
}

inline const TypeDescriptor& Separate::descriptor() {
    static const TypeDescriptor descriptor =
        flockingDescriptor<Separate>("separate", "Separate", "Keeps away from its neighbors.");
    return descriptor;
}

inline const TypeDescriptor& Align::descriptor() {
    static const TypeDescriptor descriptor =
        flockingDescriptor<Align>("align", "Align", "Goes the way that its neighbors go.");
    return descriptor;
}

inline const TypeDescriptor& Cohere::descriptor() {
    static const TypeDescriptor descriptor =
        flockingDescriptor<Cohere>("cohere", "Cohere", "Moves toward the middle of its neighbors.");
    return descriptor;
}

}  // namespace covey
