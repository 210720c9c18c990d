#include "core/scene/components/goals.h"

#include "core/schema/table_builder.h"

namespace covey {
namespace {

template <class Kind>
TableBuilder<Kind> goalFields(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields(type, label, help);
    fields.beKind();
    fields.takeProperties();
    fields.add(&GoalBase::id, "id", "Id", "Names the goal in field paths and overrides.").names(TextKind::Id);
    fields.add(&GoalBase::weight, "weight", "Weight", "How much it counts beside the other goals. 0 turns it off.")
        .limits(-1e6, 1e6)
        .slider(0, 5);
    return fields;
}

template <class Kind>
Table flockingTable(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.choice(&FlockingGoal::neighbors, "neighbors", "Neighbors",
                  "Whether it heeds those within a radius, or all at any distance.",
                  {{"radius", "In radius"}, {"all", "All"}});
    fields.add(&FlockingGoal::radius, "radius", "Radius", "Agents closer than this are its neighbors.")
        .unit("m")
        .limits(0)
        .slider(0, 15)
        .shownWhen("neighbors", {"radius"});
    fields.group("Perception");
    fields.add(&FlockingGoal::viewAngle, "viewAngle", "View angle", "The whole cone ahead in which it sees neighbors.")
        .unit("°")
        .limits(0, 360)
        .slider(0, 360);
    fields
        .add(&FlockingGoal::among, "among", "Among",
             "The ids and #tags of those it heeds. With none, its own entity's members.")
        .names(TextKind::Target);
    fields.choice(&FlockingGoal::response, "response", "Response",
                  "Natural pushes are bounded, so weights compare across goals. Linear ones grow with distance, as in "
                  "many published models.",
                  {{"natural", "Natural"}, {"linear", "Linear"}});
    return fields.finish();
}

}  // namespace

const Table& Separate::table() {
    static const Table table = flockingTable<Separate>("separate", "Separate", "Keeps away from its neighbors.");
    return table;
}

const Table& Align::table() {
    static const Table table = flockingTable<Align>("align", "Align", "Goes the way that its neighbors go.");
    return table;
}

const Table& Cohere::table() {
    static const Table table = flockingTable<Cohere>("cohere", "Cohere", "Moves toward the middle of its neighbors.");
    return table;
}

const Table& Seek::table() {
    static const Table table = [] {
        auto fields = goalFields<Seek>("seek", "Seek", "Heads for a target at full speed.");
        fields.add(&Seek::target, "target", "Target", "An entity or a #tag. Of many members, the nearest is taken.")
            .names(TextKind::Target);
        return fields.finish();
    }();
    return table;
}

const Table& FollowPath::table() {
    static const Table table = [] {
        auto fields =
            goalFields<FollowPath>("followPath", "Follow path",
                                   "Joins a path at its nearest point, travels along it, and stops at an open end.");
        fields.add(&FollowPath::path, "path", "Path", "The entity whose path it follows.").names(TextKind::Path);
        fields
            .add(&FollowPath::lookAhead, "lookAhead", "Look ahead",
                 "How far ahead it aims. More is smoother, and cuts corners.")
            .unit("s")
            .limits(0, 1000)
            .slider(0, 3);
        fields.add(&FollowPath::forward, "forward", "Forward",
                   "Travels from the first point to the last, or else the other way.");
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
