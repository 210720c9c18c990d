#include "core/scene/components/goals.h"

#include "core/schema/table_builder.h"

namespace covey {
namespace {

template <class Kind>
TableBuilder<Kind> goalFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    fields.add(&GoalBase::id, "id", "Id", "Names the goal in field paths and overrides.").names(TextKind::Id);
    fields.add(&GoalBase::weight, "weight", "Weight", "How much it counts beside the other goals. 0 turns it off.")
        .limits(-1e6, 1e6)
        .slider(0, 5)
        .headsItem();
    fields.add(&GoalBase::muted, "muted", "Muted", "Turns it off in every state, and keeps its weights.").mutesItem();
    return fields;
}

template <class Kind>
Table flockingTable(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.choice(&FlockingGoal::neighbors, "neighbors", "Neighbors",
                  "Whether it heeds those within a radius, the nearest few at any distance, or all.",
                  {{"radius", "In radius"}, {"nearest", "Nearest"}, {"all", "All"}});
    fields.add(&FlockingGoal::radius, "radius", "Radius", "Agents closer than this are its neighbors.")
        .unit("m")
        .limits(0)
        .slider(0, 15)
        .shownWhen("neighbors", {"radius"});
    fields.add(&FlockingGoal::count, "count", "Count", "How many of the nearest it heeds. Starlings heed about seven.")
        .limits(1, mostNearest)
        .slider(1, 20)
        .shownWhen("neighbors", {"nearest"});
    fields.group("Perception");
    fields.add(&FlockingGoal::viewAngle, "viewAngle", "View angle", "The whole cone ahead in which it sees neighbors.")
        .unit("°")
        .limits(0, 360)
        .slider(0, 360);
    fields
        .add(&FlockingGoal::among, "among", "Among",
             "The ids and #tags of those it heeds. With none, its own entity's members.")
        .names(TextKind::Target)
        .noneMeans("Its own members");
    fields.choice(&FlockingGoal::response, "response", "Response",
                  "Natural pushes are bounded, so weights compare across goals. Linear ones grow with distance, as in "
                  "many published models.",
                  {{"natural", "Natural"}, {"linear", "Linear"}});
    return fields.finish();
}

template <class Kind>
TableBuilder<Kind> targetGoalFields(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.add(&TargetGoal::target, "target", "Target", "An entity or a #tag. Of many members, the nearest is taken.")
        .names(TextKind::Target);
    fields
        .add(&TargetGoal::range, "range", "Range",
             "It ignores a target that is further away. Without one, none is too far.")
        .unit("m")
        .limits(0)
        .slider(0, 30)
        .noneMeans("Any");
    return fields;
}

template <class Kind>
TableBuilder<Kind> arrivalFields(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    fields.add(&Arrive::stopDistance, "stopDistance", "Stop short", "How far from the target it comes to rest.")
        .unit("m")
        .limits(0)
        .slider(0, 10);
    fields.add(&Arrive::speed, "speed", "Speed", "How fast it means to go on the way.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .noneMeans("Its max speed");
    return fields;
}

template <class Kind, class Base>
void addLookAhead(TableBuilder<Kind>& fields, float Base::* member, std::string_view help) {
    fields.add(member, "lookAhead", "Look ahead", help).unit("s").limits(0, 1000).slider(0, 3);
}

template <class Kind>
Table predictingTable(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    addLookAhead(fields, &Kind::lookAhead, "The furthest ahead that it guesses where the target will be.");
    return fields.finish();
}

template <class Kind>
TableBuilder<Kind> speedGoalFields(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.add(&Kind::speed, "speed", "Speed", "The speed that it tries to keep.").unit("m/s").limits(0).slider(0, 30);
    return fields;
}

template <class Kind>
TableBuilder<Kind> pathGoalFields(std::string_view type, std::string_view label, std::string_view help,
                                  std::string_view lookAheadHelp) {
    TableBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.add(&PathGoal::path, "path", "Path", "The entity whose path it keeps to.").names(TextKind::Path);
    addLookAhead(fields, &PathGoal::lookAhead, lookAheadHelp);
    return fields;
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
    static const Table table = targetGoalFields<Seek>("seek", "Seek", "Heads for a target at full speed.").finish();
    return table;
}

const Table& Flee::table() {
    static const Table table =
        targetGoalFields<Flee>("flee", "Flee", "Heads away from a target at full speed.").finish();
    return table;
}

const Table& Arrive::table() {
    static const Table table =
        arrivalFields<Arrive>("arrive", "Arrive", "Heads for a target, and slows to rest on it.").finish();
    return table;
}

const Table& Navigate::table() {
    static const Table table = [] {
        auto fields = arrivalFields<Navigate>(
            "navigate", "Navigate",
            "Finds a way round obstacles to a target. It hears the event arrived, or unreachable.");
        fields.add(&Navigate::tracks, "tracks", "Tracks it",
                   "If not, it goes to where the target was as the state began.");
        return fields.finish();
    }();
    return table;
}

const Table& Land::table() {
    static const Table table = [] {
        auto fields = goalFields<Land>(
            "land", "Land",
            "Settles on a perch, waits, and takes off. It leaves at once in a state where this weighs 0.");
        fields
            .add(&Land::target, "target", "Perch",
                 "The top of an obstacle, the ground in a volume, a path as a wire, or a place. Each member picks its "
                 "own spot.")
            .names(TextKind::Target);
        fields.add(&Land::stay, "stay", "Stay", "How long it sits.").unit("s").limits(0, 1e5).slider(0, 60);
        fields.add(&Land::away, "away", "Away", "How long it then follows its other goals.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 60);
        fields.add(&Land::clip, "clip", "Clip", "The animation that its model plays while it sits.")
            .names(TextKind::Clip)
            .noneMeans("At rest")
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return table;
}

const Table& Intercept::table() {
    static const Table table =
        predictingTable<Intercept>("intercept", "Intercept", "Heads for where it can cut a moving target off.");
    return table;
}

const Table& Evade::table() {
    static const Table table = predictingTable<Evade>("evade", "Evade", "Gets out of the way of a moving target.");
    return table;
}

const Table& Wander::table() {
    static const Table table = [] {
        auto fields = speedGoalFields<Wander>("wander", "Wander", "Roams, turning this way and that.");
        fields.add(&Wander::turnRate, "turnRate", "Turn rate", "The sharpest that it turns on a whim.")
            .unit("°/s")
            .limits(0, 3600)
            .slider(0, 360);
        return fields.finish();
    }();
    return table;
}

const Table& TargetSpeed::table() {
    static const Table table =
        speedGoalFields<TargetSpeed>("targetSpeed", "Target speed", "Speeds up or slows down, without turning.")
            .finish();
    return table;
}

const Table& FollowPath::table() {
    static const Table table = [] {
        auto fields =
            pathGoalFields<FollowPath>("followPath", "Follow path",
                                       "Joins a path at its nearest point, travels along it, and stops at an open end.",
                                       "How far ahead it aims. More is smoother, and cuts corners.");
        fields.add(&FollowPath::forward, "forward", "Forward",
                   "Travels from the first point to the last, or else the other way.");
        return fields.finish();
    }();
    return table;
}

const Table& StayOnPath::table() {
    static const Table table = pathGoalFields<StayOnPath>("stayOnPath", "Stay on path",
                                                          "Turns back when it is about to leave a path's corridor.",
                                                          "How early it sees that it will leave.")
                                   .finish();
    return table;
}

const Table& AvoidObstacles::table() {
    static const Table table = [] {
        auto fields =
            goalFields<AvoidObstacles>("avoidObstacles", "Avoid obstacles",
                                       "Steers round obstacles, and makes its other goals lead round them too.");
        addLookAhead(fields, &AvoidObstacles::lookAhead, "How early it sees an obstacle in its way.");
        return fields.finish();
    }();
    return table;
}

const Table& AvoidAgents::table() {
    static const Table table = [] {
        auto fields = goalFields<AvoidAgents>("avoidAgents", "Avoid agents",
                                              "Gives way to agents that it would run into, passing on the right.");
        addLookAhead(fields, &AvoidAgents::lookAhead, "How early it sees a collision coming.");
        fields
            .add(&AvoidAgents::among, "among", "Among", "The ids and #tags of those it avoids. With none, all agents.")
            .names(TextKind::Target)
            .noneMeans("All agents");
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
