#include "core/sim/actions/burst/burst_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class BurstAction : public Action {
public:
    explicit BurstAction(std::size_t emitter) : emitter_(emitter) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.commands->bursts.push_back(
            {emitter_, batch.first + decision.member, batch.fields<act::Burst>(decision.member).count});
    }

private:
    std::size_t emitter_;  ///< In the Plan's list.
};

}  // namespace

std::unique_ptr<Action> act::Burst::compile(Linker& linker) const {
    const std::optional<EntityIndex> owner = linker.namedOrOwn(emitter);
    const std::optional<std::size_t> position =
        owner ? positionIn(linker.plan().emitters, *owner, &EmitterPlan::entity) : std::nullopt;
    return position ? std::make_unique<BurstAction>(*position) : nullptr;
}

}  // namespace covey
