#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/hears/hears_fields.h"
#include "core/sim/steering/guide.h"

namespace covey {
namespace {

class HearsCondition : public Condition {
public:
    explicit HearsCondition(std::optional<std::size_t> targetIndex) : targetIndex_(targetIndex) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const auto& fields = batch.fields<when::Hears>(one.member);
            const auto isNoisy = [&](const QueryHit& other) {
                return glm::length(batch.context->velocityOf(other)) > fields.speed;
            };
            one.holds =
                findOther(batch, targetIndex_, one, batch.position(one.member), fields.distance, isNoisy).has_value();
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        Candidate again{one.member};
        const std::optional<QueryHit> nearest = findOther(batch, targetIndex_, again);
        return explainDistance(batch, targetIndex_, one.member) +
               (nearest ? fmt::format(", at {:.2f} m/s", glm::length(batch.context->velocityOf(*nearest))) : "");
    }

    void drawGuide(const Guide& guide) const override { guide.circle(guide.fields<when::Hears>().distance); }

private:
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Condition> when::Hears::compile(Linker& linker) const {
    return std::make_unique<HearsCondition>(linker.targetIfAny(target));
}

}  // namespace covey
