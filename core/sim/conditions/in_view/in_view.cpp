#include "core/sim/compile/linker.h"
#include "core/sim/conditions/in_view/in_view_fields.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

/// From a member's position to where it sees from, which for a walker is near its top.
Vec3 toEyes(const Flock& flock, std::uint32_t index) {
    const std::optional<Gait>& gait = flock.parameters.walking;
    const float radius = flock.parameters.radiusOf(index);
    return gait ? worldUp * (0.93F * gait->heightOf(radius) - radius) : Vec3(0);
}

class InViewCondition : public Condition {
public:
    InViewCondition(const when::InView& fields, Linker& linker) : targetIndex_(linker.targetIfAny(fields.target)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const auto& fields = batch.fields<when::InView>();
        const float cosHalfView = fields.viewAngle < 360 ? sinCosDegrees(fields.viewAngle / 2).cos : -2;
        for (Candidate& one : candidates) {
            const AffineTransform eye = batch.flock->poseIn(batch.flock->before, batch.first + one.member);
            const Vec3 lookout = eye.origin + toEyes(*batch.flock, batch.index(one.member));
            const auto isHidden = [&](const QueryHit& other, Vec3 part) {
                return batch.context->solids().hides(lookout, other.position + part, batch.plan->entity,
                                                     other.id.entity);
            };
            const auto isSeen = [&](const QueryHit& other) {
                const Flock* others = batch.context->world().flockOf(other.id.entity);
                const Vec3 head = others ? toEyes(*others, other.id.index) : Vec3(0);
                return glm::dot(other.position - eye.origin, eye.z) >=
                           cosHalfView * glm::distance(other.position, eye.origin) &&
                       (!isHidden(other, Vec3(0)) || (head != Vec3(0) && !isHidden(other, head)));
            };
            one.holds = findOther(batch, targetIndex_, one, eye.origin, fields.distance, isSeen).has_value();
        }
    }

    void drawGuide(const Guide& guide) const override {
        guide.cone(guide.fields<when::InView>().viewAngle, guide.fields<when::InView>().distance);
    }

private:
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Condition> when::InView::compile(Linker& linker) const {
    return std::make_unique<InViewCondition>(*this, linker);
}

}  // namespace covey
