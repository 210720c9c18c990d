#include "core/edit/behavior_guides.h"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include "core/edit/guides.h"
#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/neighbors/point_tree.h"

namespace covey {
namespace {

class BehaviorPainter {
public:
    BehaviorPainter(const Frame& frame, const View& view, std::size_t flock, std::size_t slot, Sketch& sketch)
        : frame_(&frame),
          view_(&view),
          plan_(&frame.plan().flocks[flock]),
          sketch_(&sketch),
          pose_(frame.member(frame.world().flocks[flock], slot)),
          velocity_(frame.velocity(frame.world().flocks[flock], slot)),
          self_{std::uint32_t(plan_->entity), frame.world().flocks[flock].index[slot]},
          state_(plan_->stateOf(frame.world().flocks[flock].now, slot)),
          slot_(slot) {}

    void draw() {
        drawWalkableArea();
        for (const GoalPlan& goal : plan_->goals)
            if (goal.weights[state_] != 0) std::visit(*this, goal.kind);
        const std::optional<MachinePlan>& machine = plan_->machine;
        if (!machine) return;
        for (const std::size_t transition : machine->states[state_].transitions)
            for (const ConditionPlan& condition : machine->transitions[transition].conditions) drawCondition(condition);
    }

    void operator()(const FlockingPlan& goal) const {
        const Reach& reach = plan_->reaches[goal.reach];
        sketch_->pen(Ink::Volume);
        circle(reach.radius);
        if (reach.cosHalfView)
            cone(2 * glm::degrees(std::acos(*reach.cosHalfView)),
                 reach.radius < everywhere ? reach.radius : 8 * plan_->agent.radius);
        if (reach.roster) linesToNearest(*reach.roster, reach.nearest, everywhere, reach.cosHalfView.value_or(-2));
    }

    void operator()(const PursuitPlan& goal) const {
        sketch_->pen(Ink::Volume);
        circle(goal.range);
        linesToNearest(goal.roster, 1, goal.range, -2);
    }

    void operator()(const NavigatePlan& goal) const {
        const Members& members = frame_->flockOf(plan_->entity)->now;
        const auto recalled = [&](int column) { return members.column(goal.column + column)[slot_]; };
        const bool hasSetOut = recalled(NavigatePlan::Status) != NavigatePlan::idle;
        const std::vector<Vec3> targets =
            hasSetOut ? std::vector{Vec3(recalled(NavigatePlan::Target), recalled(NavigatePlan::Target + 1),
                                         recalled(NavigatePlan::Target + 2))}
                      : nearestOf(goal.pursuit.roster, 1, goal.pursuit.range, -2);
        for (const Vec3 target : targets) {
            NavMesh::Way way = goal.mesh ? goal.mesh->way(pose_.origin, target, 200) : NavMesh::Way{{target}};
            way.corners.insert(way.corners.begin(), pose_.origin);
            sketch_->pen(way.isWhole ? Ink::Selected : Ink::AxisX, 2).polyline(way.corners);
        }
    }

    /// In any state. All its goals that navigate have the same.
    void drawWalkableArea() const {
        for (const GoalPlan& goal : plan_->goals) {
            const auto* navigate = std::get_if<NavigatePlan>(&goal.kind);
            if (!navigate || !navigate->mesh) continue;
            for (const auto& [from, to, isRim] : navigate->mesh->edges())
                sketch_->pen(isRim ? Ink::Future : Ink::Faint, 1).line(from, to);
            return;
        }
    }

    void operator()(const LandPlan& goal) const {
        for (const LandPlan::Perch& perch : goal.perches)
            sketch_->pen(Ink::Faint).line(pose_.origin, frame_->placeOf(perch.entity).origin);
    }

    void operator()(const FollowPlan& goal) const { drawRoute(goal); }
    void operator()(const StayPlan& goal) const { drawRoute(goal); }
    void operator()(const AvoidAgentsPlan& goal) const { feeler(goal.lookAhead); }
    void operator()(const AvoidObstacles* goal) const { feeler(goal->lookAhead); }
    void operator()(const TargetSpeed* /*goal*/) const {}
    void operator()(const WanderPlan& goal) const {
        // How far it may have turned a quarter of a second from now.
        sketch_->pen(Ink::Faint);
        cone(std::min(goal.goal->turnRate / 2, 360.F), goal.goal->speed / 2);
    }
    void operator()(const Controller* /*goal*/) const {
        if (const std::optional<Vec3> pointer = frame_->flockOf(plan_->entity)->control.pointer)
            sketch_->pen(Ink::Volume).line(pose_.origin, *pointer);
    }

private:
    void drawCondition(const ConditionPlan& condition) const {
        sketch_->pen(Ink::Trigger);
        if (const auto* closer = std::get_if<when::CloserThan>(condition.written)) circle(closer->distance);
        if (const auto* farther = std::get_if<when::FartherThan>(condition.written)) circle(farther->distance);
        if (const auto* seen = std::get_if<when::InView>(condition.written)) cone(seen->viewAngle, seen->distance);
        if (!condition.volume) return;
        const ResolvedEntity& zone = frame_->plan().entity(frame_->plan().volumes[*condition.volume]);
        drawSolid(zone->volume.value_or(Volume{}), frame_->place(zone.mount), *sketch_);
    }

    void drawRoute(const RoutePlan& goal) const {
        feeler(goal.lookAhead);
        const Placement space = frame_->place({goal.carrier, {}});
        const Vec3 held = goal.carrier ? Vec3(0) : pose_.origin * (1.F - plan_->agent.freeAxes());
        std::vector<Vec3> line;
        for (const Vec3 point : goal.route->line()) line.push_back(space.point(point) + held);
        sketch_->pen(Ink::Volume).polyline(line);
    }

    void feeler(float seconds) const {
        const Vec3 tip = pose_.origin + velocity_ * seconds;
        sketch_->pen(Ink::Volume).line(pose_.origin, tip);
        sketch_->pen(Ink::Volume, 5).dot(tip);
    }

    /// In the agent's plane or, if it has none, facing the eye.
    void circle(float radius) const {
        if (radius == everywhere) return;
        const Plane plane = plan_->agent.plane;
        const Vec3 second = plane == Plane::Xz ? modelFront : worldUp;
        sketch_->ellipse(pose_.origin, (plane == Plane::None ? view_->eye.x : Vec3(1, 0, 0)) * radius,
                         (plane == Plane::None ? view_->eye.y : second) * radius);
    }

    void cone(float degrees, float length) const {
        if (plan_->agent.plane == Plane::None) {
            sketch_->cone(pose_.origin, pose_.z, degrees, length);
            return;
        }
        constexpr int pieces = 24;
        std::vector<Vec3> fan{pose_.origin};
        for (int piece = 0; piece <= pieces; ++piece) {
            const SinCos turn = sinCosDegrees(degrees * (double(piece) / pieces - 0.5));
            fan.push_back(pose_.point(Vec3(turn.sin, 0, turn.cos) * length));
        }
        fan.push_back(pose_.origin);
        sketch_->polyline(fan);
    }

    void linesToNearest(std::size_t roster, std::size_t count, float distance, float cosHalfView) const {
        for (const Vec3 other : nearestOf(roster, count, distance, cosHalfView)) sketch_->line(pose_.origin, other);
    }

    std::vector<Vec3> nearestOf(std::size_t roster, std::size_t count, float distance, float cosHalfView) const {
        const auto positionOf = [&](EntityIndex entity, std::size_t slot) {
            const Flock* flock = frame_->flockOf(entity);
            return flock ? flock->now[Members::Position][slot] : frame_->placeOf(entity).origin;
        };
        NearestList nearest(count, distance);
        for (const EntityIndex entity : frame_->plan().rosters[roster].entities) {
            const Flock* flock = frame_->flockOf(entity);
            for (std::uint32_t slot = 0; slot < (flock ? flock->count() : 1); ++slot) {
                const MemberId id{std::uint32_t(entity), flock ? flock->index[slot] : 0};
                const Vec3 offset = positionOf(entity, slot) - pose_.origin;
                if (nearest.wouldTake(lengthSquared(offset), id) && id != self_ &&
                    glm::dot(offset, pose_.z) >= cosHalfView * glm::length(offset))
                    nearest.take({lengthSquared(offset), id, slot});
            }
        }
        std::vector<Vec3> positions;
        for (const NearestList::Entry& other : nearest.entries())
            positions.push_back(positionOf(other.id.entity, other.slot));
        return positions;
    }

    const Frame* frame_;
    const View* view_;
    const FlockPlan* plan_;
    Sketch* sketch_;
    Placement pose_;
    Vec3 velocity_;
    MemberId self_;
    std::size_t state_;
    std::size_t slot_;
};

}  // namespace

void drawBehavior(const Frame& frame, const View& view, std::size_t flock, std::size_t slot, Sketch& sketch) {
    BehaviorPainter(frame, view, flock, slot, sketch).draw();
}

}  // namespace covey
