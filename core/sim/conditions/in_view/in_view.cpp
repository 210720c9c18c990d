#include "core/sim/compile/linker.h"
#include "core/sim/conditions/in_view/in_view_fields.h"
#include "core/sim/context/sight.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

class InViewCondition : public Condition {
public:
    InViewCondition(const when::InView& fields, Linker& linker) : targetIndex_(linker.targetIfAny(fields.target)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const std::optional<QueryHit> seen =
                targetIndex_ ? sightOf(batch, one.member).nearestSeen(*targetIndex_) : std::nullopt;
            one.holds = seen.has_value();
            if (seen) one.found = {seen->id, seen->position};
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return targetIndex_ ? sightOf(batch, one.member).explain(*targetIndex_) : "no target is chosen";
    }

    void drawGuide(const Guide& guide) const override {
        guide.sight(guide.fields<when::InView>().viewAngle, guide.fields<when::InView>().distance);
    }

private:
    static Sight sightOf(const Batch& batch, std::size_t member) {
        const auto& fields = batch.fields<when::InView>(member);
        return {*batch.context, *batch.flock, batch.first + member, fields.distance, fields.viewAngle};
    }

    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Condition> when::InView::compile(Linker& linker) const {
    return std::make_unique<InViewCondition>(*this, linker);
}

}  // namespace covey
