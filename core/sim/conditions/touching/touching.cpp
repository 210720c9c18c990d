#include "core/base/sort.h"
#include "core/sim/compile/linker.h"
#include "core/sim/conditions/touching/touching_fields.h"
#include "core/sim/context/tick_context.h"

namespace covey {

namespace {

class TouchingCondition : public Condition {
public:
    TouchingCondition(const when::Touching& fields, Linker& linker) {
        if (fields.target.empty()) {
            for (const EntityIndex obstacle : linker.plan().obstacles)
                if (linker.scene().entities[obstacle].attachment.carrier != linker.flock().entity)
                    entities_.push_back(obstacle);
            sortRange(entities_);
            return;
        }
        entities_ = linker.scene().named(linker.entity(), fields.target);
        targetIndex_ = linker.agents({&fields.target, 1});
    }

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const TickContext& around = *batch.context;
        const auto column = batch.plan->columns.touch;
        const float reach =
            targetIndex_ ? batch.parameters->largestRadius() + around.neighbors().largestRadiusIn(*targetIndex_) : 0;
        for (Candidate& one : candidates) {
            const Vec3 position = batch.position(one.member);
            const float radius = batch.parameters->radiusOf(batch.index(one.member));
            const PackedOptional<std::uint32_t> touch =
                column ? batch.attribute(*column, one.member) : PackedOptional<std::uint32_t>();
            // The column holds only the hardest contact, and none of a member that a take or a layer has put there.
            const bool touchesObstacle =
                (touch && (!targetIndex_ || std::ranges::binary_search(entities_, *touch))) ||
                ((touch || batch.plan->isReplayed() || batch.isOfCheck) &&
                 around.solids().touches(entities_, position, radius, batch.parameters->agent.freeAxes()));
            const auto overlaps = [&](const QueryHit& other) {
                return glm::distance(other.position, position) < radius + around.radiusOf(other);
            };
            one.holds = touchesObstacle || findOther(batch, targetIndex_, one, position, reach, overlaps).has_value();
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        if (one.found) return "it touches " + nameOf(batch.context->world(), one.found->id);
        return one.holds ? "it touches an obstacle" : "no contact";
    }

private:
    std::optional<std::size_t> targetIndex_;  ///< Nothing if any obstacle counts.
    std::vector<EntityIndex> entities_;
};

}  // namespace

std::unique_ptr<Condition> when::Touching::compile(Linker& linker) const {
    return std::make_unique<TouchingCondition>(*this, linker);
}

}  // namespace covey
