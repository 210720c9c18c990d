// Draft: each member takes the place behind and outside the next one ahead on its own side, where a wing leaves rising
// air. Its side is the one that it is on of the foremost member that it sees. There are no slots and no chosen leader,
// so a V forms from any start, and closes when a member leaves. It matches the velocity of that foremost one, and not
// of the next ahead, or a small swerve would grow from member to member down the arm.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/draft/draft_fields.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// How many of the nearest it sees.
constexpr std::size_t seenCount = 24;
/// It changes its place in the skein at this share of its top speed at most.
constexpr float closingShare = 0.2F;

/// A neighbor that is further along the way than the member.
struct Ahead {
    QueryHit hit;
    float along;  ///< This and `left` are meters from the member.
    float left;
};

class DraftGoal : public Goal {
public:
    explicit DraftGoal(Linker& linker) : targetIndex_(linker.agents({})) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) { return pushOf(batch, member); });
    }

    void drawGuide(const Guide& guide) const override {
        const auto goal = guide.fields<Draft>();
        const SinCos half = sinCosDegrees(goal.angle / 2);
        guide.debugLines->pen(LineStyle::Volume);
        for (const float side : {-1.F, 1.F})
            guide.debugLines->line(guide.pose.origin, guide.pose.point(Vec3(side * half.sin, 0, -half.cos) * goal.spacing));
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

        static thread_local std::vector<Ahead> ahead;
        ahead.clear();
        for (const NearestList::Entry& other : seen.entries()) {
            const QueryHit hit = batch.context->hitOf(other);
            const float along = glm::dot(hit.position - position, way);
            if (along > 0 || (along == 0 && other.id < batch.id(member)))
                ahead.push_back({hit, along, glm::dot(hit.position - position, left)});
        }
        if (ahead.empty()) {
            batch.wantNothing(member);
            return Vec3(0);
        }
        const Ahead& foremost = *std::ranges::max_element(ahead, {}, &Ahead::along);
        // Straight behind it, the even go left.
        const float side = foremost.left < 0 || (foremost.left == 0 && batch.index(member) % 2 == 0) ? 1 : -1;
        const Ahead* next = &foremost;
        for (const Ahead& other : ahead)
            if (other.along < next->along && (other.left - foremost.left) * side > 0) next = &other;

        const auto& goal = batch.fields<Draft>(member);
        const SinCos half = sinCosDegrees(goal.angle / 2);
        const Vec3 place = next->hit.position + (left * (side * half.sin) - way * half.cos) * goal.spacing;
        return pushToRest(batch, member, flatOffset(batch, member, place), batch.context->velocityOf(foremost.hit), 0,
                          responseSeconds, closingShare * batch.limits->maxSpeed[member]);
    }

    std::size_t targetIndex_;
};

}  // namespace

std::unique_ptr<Goal> Draft::compile(Linker& linker) { return std::make_unique<DraftGoal>(linker); }

}  // namespace covey
