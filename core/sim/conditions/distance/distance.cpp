#include "core/sim/compile/linker.h"
#include "core/sim/conditions/distance/distance_fields.h"
#include "core/sim/context/batch_bounds.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

class CloserThanCondition : public Condition {
public:
    explicit CloserThanCondition(std::optional<std::size_t> targetIndex) : targetIndex_(targetIndex) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates)
            one.holds =
                findOther(batch, targetIndex_, one, batch.fields<when::CloserThan>(one.member).distance).has_value();
    }

    bool mayHold(const Batch& batch) const override {
        // An empty tree may stand for each member's own memory.
        if (!targetIndex_ || batch.bindings || batch.context->targetIndex(*targetIndex_).isEmpty()) return true;
        const Aabb own = boxAround(batch, batch.before(Members::Position));
        const float distance = batch.fields<when::CloserThan>().distance;
        return batch.context->targetIndex(*targetIndex_).bounds().squaredTo(own) <= distance * distance;
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return explainDistance(batch, targetIndex_, one.member);
    }

    void drawGuide(const Guide& guide) const override { guide.circle(guide.fields<when::CloserThan>().distance); }

private:
    std::optional<std::size_t> targetIndex_;
};

class FartherThanCondition : public Condition {
public:
    explicit FartherThanCondition(std::optional<std::size_t> targetIndex) : targetIndex_(targetIndex) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const float distance = batch.fields<when::FartherThan>(one.member).distance;
            const std::optional<QueryHit> seen = findOther(batch, targetIndex_, one);
            one.holds = !seen || lengthSquared(seen->position - batch.position(one.member)) > distance * distance;
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return explainDistance(batch, targetIndex_, one.member);
    }

    void drawGuide(const Guide& guide) const override { guide.circle(guide.fields<when::FartherThan>().distance); }

private:
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Condition> when::CloserThan::compile(Linker& linker) const {
    return std::make_unique<CloserThanCondition>(linker.targetIfAny(target));
}

std::unique_ptr<Condition> when::FartherThan::compile(Linker& linker) const {
    return std::make_unique<FartherThanCondition>(linker.targetIfAny(target));
}

}  // namespace covey
