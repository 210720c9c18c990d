// Draft: each member keeps to the left or the right arm, and takes the place behind and outside the next one ahead on
// that arm, where a wing leaves rising air. The first on each arm follows whoever is foremost. There are no slots and
// no chosen leader, so a V forms from any start, and closes when a member leaves. Each matches the velocity of the
// foremost, and not of the next ahead, or a small swerve would grow from member to member down the arm.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/draft/draft_fields.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// How many of the nearest it sees.
constexpr std::size_t seenCount = 40;
/// It changes its place in the skein at this share of its top speed at most.
constexpr float closingShare = 0.2F;

enum class Arm : std::int8_t { Right = -1, None, Left };
/// As a saved game has it, which is without its sign.
constexpr Arm lastOf(Arm /*any*/) { return Arm::Right; }

struct Seen {
    QueryHit hit;
    float along;  ///< This and `left` are meters from the member.
    float left;
    Arm arm;
    bool isAhead;
};

/// It joins the side of the others that it is on. The last of an arm that is much the longer crosses over.
Arm chooseArm(Arm own, std::span<const Seen> others) {
    if (own == Arm::None) {
        const auto toLeft = std::ranges::count_if(others, [](const Seen& other) { return other.left > 0; });
        return 2 * toLeft < std::ssize(others) ? Arm::Left : Arm::Right;
    }
    const auto opposite = Arm(-int(own));
    const bool isLast =
        std::ranges::none_of(others, [&](const Seen& other) { return other.arm == own && !other.isAhead; });
    const auto excess = std::ranges::count(others, own, &Seen::arm) - std::ranges::count(others, opposite, &Seen::arm);
    // One that does not see them all cannot tell.
    return isLast && excess > 2 && others.size() < seenCount ? opposite : own;
}

/// That of a place which is fixed to the leader, and so swings round with it in a turn.
Vec3 velocityBehind(const Batch& batch, const QueryHit& leader, Vec3 place) {
    const Vec3 velocity = batch.context->velocityOf(leader);
    const std::optional<VectorColumn>& response = batch.plan->columns.delayedSteering;
    if (!response || lengthSquared(velocity) < 1) return velocity;
    const Vec3 up = batch.parameters->agent.levelUp();
    const float turnRate =
        glm::dot(glm::cross(velocity, batch.flock->before[*response][leader.slot]), up) / lengthSquared(velocity);
    return velocity + glm::cross(up, place - leader.position) * turnRate;
}

class DraftGoal : public Goal {
public:
    explicit DraftGoal(Linker& linker) : targetIndex_(linker.agents({})), arm_(linker.column<Arm>("arm")) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) { return pushOf(batch, member); });
    }

    void drawGuide(const Guide& guide) const override {
        const auto goal = guide.fields<Draft>();
        const SinCos half = sinCosDegrees(goal.angle / 2);
        guide.debugLines->pen(LineStyle::Volume);
        for (const float side : {-1.F, 1.F})
            guide.debugLines->line(guide.pose.origin,
                                   guide.pose.point(Vec3(side * half.sin, 0, -half.cos) * goal.spacing));
    }

private:
    Vec3 pushOf(const Batch& batch, std::size_t member) const {
        const Vec3 position = batch.position(member);
        NearestList seen(seenCount, everywhere);
        batch.context->targetIndex(targetIndex_).search(position, seen, [&](const QueryHit& other) {
            return other.id != batch.id(member);
        });
        // Neighbors have to agree on who is ahead, so they go by their mean heading.
        const Vec3 up = batch.parameters->agent.levelUp();
        Vec3 way = batch.heading(member);
        for (const NearestList::Entry& other : seen.entries()) way += batch.flock->before[Members::Heading][other.slot];
        way = unitOr(across(way, up), anyPerpendicular(up));
        const Vec3 left = glm::cross(up, way);

        static thread_local std::vector<Seen> others;
        others.clear();
        for (const NearestList::Entry& other : seen.entries()) {
            const QueryHit hit = batch.context->hitOf(other);
            const float along = glm::dot(hit.position - position, way);
            const bool isAhead = along > 0 || (along == 0 && other.id < batch.id(member));
            others.push_back(
                {hit, along, glm::dot(hit.position - position, left), batch.flock->before[arm_][other.slot], isAhead});
        }
        const auto foremost =
            std::ranges::max_element(others, {}, [](const Seen& one) { return std::pair(one.isAhead, one.along); });
        if (foremost == others.end() || !foremost->isAhead) {
            batch.wantNothing(member);
            return Vec3(0);
        }
        Arm& arm = batch.attribute(arm_, member);
        arm = chooseArm(arm, others);
        const Seen* next = &*foremost;
        for (const Seen& other : others)
            if (other.isAhead && other.along < next->along && other.arm == arm) next = &other;

        const auto& goal = batch.fields<Draft>(member);
        const SinCos half = sinCosDegrees(goal.angle / 2);
        const Vec3 place = next->hit.position + (left * (float(arm) * half.sin) - way * half.cos) * goal.spacing;
        const Vec3 closing =
            cutTo(flatOffset(batch, member, place) / (2 * responseTime(batch, member) / gainOf(batch, member)),
                  closingShare * batch.limits->maxSpeed[member]);
        const Vec3 wanted = velocityBehind(batch, foremost->hit, place) + closing;
        const float speed = glm::length(wanted);
        return pushToward(batch, member, wayRound(batch, member, unitOr(wanted, Vec3(0)), speed), speed);
    }

    std::size_t targetIndex_;
    Column<Arm> arm_;
};

}  // namespace

std::unique_ptr<Goal> Draft::compile(Linker& linker) { return std::make_unique<DraftGoal>(linker); }

}  // namespace covey
