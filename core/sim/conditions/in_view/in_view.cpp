#include "core/sim/compile/linker.h"
#include "core/sim/conditions/in_view/in_view_fields.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

class InViewCondition : public Condition {
public:
    InViewCondition(const when::InView& fields, Linker& linker) : targetIndex_(linker.targetIfAny(fields.target)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const auto& fields = batch.fields<when::InView>();
        const float cosHalfView = fields.viewAngle < 360 ? sinCosDegrees(fields.viewAngle / 2).cos : -2;
        for (Candidate& one : candidates) {
            const AffineTransform eye = batch.flock->poseIn(batch.flock->before, batch.first + one.member);
            const auto isSeen = [&](const QueryHit& other) {
                return glm::dot(other.position - eye.origin, eye.z) >=
                           cosHalfView * glm::distance(other.position, eye.origin) &&
                       !batch.context->solids().hides(eye.origin, other.position, batch.plan->entity, other.id.entity);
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
