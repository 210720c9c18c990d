#include "core/sim/compile/linker.h"
#include "core/sim/conditions/inside/inside_fields.h"
#include "core/sim/context/sight.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

class InsideCondition : public Condition {
public:
    InsideCondition(const when::Inside& fields, Linker& linker) : targetIndex_(linker.targetIfAny(fields.target)) {
        if (const std::optional<EntityIndex> owner = linker.scene().lookUp(linker.entity(), fields.volume))
            volume_ = positionIn(linker.plan().volumes, *owner);
    }

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const std::optional<Solid> solid = volume_ ? batch.context->solids().volume(*volume_) : std::nullopt;
        const float reach = solid && targetIndex_ ? glm::distance(solid->bounds().high, solid->center()) : 0;
        const auto isInside = [&](const QueryHit& other) { return known(solid).contains(other.position); };
        for (Candidate& one : candidates)
            one.holds =
                solid &&
                (targetIndex_ ? findOther(batch, targetIndex_, one, solid->center(), reach, isInside).has_value()
                              : solid->contains(batch.position(one.member)));
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        if (one.found) return nameOf(batch.context->world(), one.found->id) + " is inside";
        if (targetIndex_) return "none of the target is inside";
        return one.holds ? "it is inside" : "it is outside";
    }

    void drawGuide(const Guide& guide) const override {
        if (!volume_ || guide.drawsOnlySight) return;
        const ResolvedEntity& zone = guide.world().entity(guide.world().plan->volumes[*volume_]);
        guide.debugLines->solid(known(zone->volume), guide.frame->place(zone.attachment));
    }

private:
    std::optional<std::size_t> targetIndex_;
    std::optional<std::size_t> volume_;  ///< In the Plan's list.
};

}  // namespace

std::unique_ptr<Condition> when::Inside::compile(Linker& linker) const {
    return std::make_unique<InsideCondition>(*this, linker);
}

}  // namespace covey
