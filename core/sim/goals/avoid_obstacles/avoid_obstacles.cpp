// Avoid obstacles: turns toward the nearest clear direction, and away from surfaces that it skims. The search for that
// direction is in core/sim/steering, since the member's other goals use it too.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/avoid_obstacles/avoid_obstacles_fields.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// A goal that heads for a point has bent its own way already.
Vec3 turnOfWalker(const Batch& batch, std::size_t member) {
    if (batch.attribute(known(batch.plan->columns.walk), member).remaining < everywhere) return Vec3(0);
    const Vec3 intent = batch.steeredVelocities()[member];
    const Vec3 way = unitOr(intent, Vec3(0));
    const Vec3 clear = wayRound(batch, member, way, glm::length(intent));
    return clear == way ? Vec3(0) : pushToward(batch, member, clear, glm::length(intent));
}

/// A flyer's line of sight jumps at each edge of a mesh, and a push that followed at once would chatter there.
void ease(const Batch& batch, Column<Vec3> eased, BatchVectors& push) {
    constexpr float seconds = 0.05F;
    for (std::size_t member = 0; member < batch.count; ++member) {
        Vec3& last = batch.attribute(eased, member);
        last = glm::mix(last, push.view()[member], batch.dt / (seconds + batch.dt));
        if (lengthSquared(last) < 1e-8F) last = Vec3(0);
        push.view().set(member, last);
    }
}

class AvoidObstaclesGoal : public Goal {
public:
    explicit AvoidObstaclesGoal(std::optional<Column<Vec3>> eased) : eased_(eased) {}

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; eased_ && member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(*eased_, member) = Vec3(0);
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            if (!batch.avoidance || batch.avoidance->isInTheOpen(member)) return Vec3(0);
            // A route leads round obstacles by itself, and through doors that this goal would shy from.
            if (const auto hasRoute = batch.plan->columns.hasRoute;
                hasRoute && batch.flock->before[*hasRoute][batch.first + member])
                return Vec3(0);
            if (batch.wishes) return turnOfWalker(batch, member);
            const float speed = glm::length(batch.velocity(member));
            const Vec3 clear = wayRound(batch, member, batch.heading(member), speed);
            const Vec3 turn = clear == batch.heading(member) ? Vec3(0) : pushToward(batch, member, clear, speed);
            const float most = batch.limits->maxAcceleration[member];
            return cutTo(turn + batch.avoidance->pressure(batch, member, speed) * most, most);
        });
        if (eased_ && batch.plan->blend != Blend::Direction) ease(batch, *eased_, push);
    }

    void drawGuide(const Guide& guide) const override { guide.feeler(guide.fields<AvoidObstacles>().lookAhead); }
    bool hasDestination() const override { return false; }
    bool isEvasive() const override { return true; }
    std::optional<float> obstacleLookAhead(const void* fields) const override {
        return static_cast<const AvoidObstacles*>(fields)->lookAhead;
    }

private:
    std::optional<Column<Vec3>> eased_;  ///< The last push, of a flyer in a scene with meshes.
};

}  // namespace

std::unique_ptr<Goal> AvoidObstacles::compile(Linker& linker) const {
    if (linker.plan().obstacles.empty()) return nullptr;
    linker.columns().side = linker.column<Side>("side");
    const bool eases = !linker.plan().meshes.empty() && linker.entity()->agent.value_or(Agent{}).plane == Plane::None;
    return std::make_unique<AvoidObstaclesGoal>(eases ? std::optional(linker.column("avoidance " + id, Vec3(0)))
                                                      : std::nullopt);
}

}  // namespace covey
