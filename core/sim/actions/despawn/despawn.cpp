#include "core/sim/actions/despawn/despawn_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

/// Only the first of a tick counts.
void leave(const Batch& batch, Decision& decision, const CommandBuffer::Leaving& leaving) {
    if (std::exchange(decision.isLeaving, true)) return;
    batch.commands->leavings.push_back(leaving);
    batch.report(decision.member, "despawn");
}

class DespawnAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        leave(batch, decision, {batch.first + decision.member});
    }
};

class RespawnAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        const auto& fields = batch.fields<act::Respawn>(decision.member);
        leave(batch, decision,
              {batch.first + decision.member, batch.context->plan().ticksIn(fields.delay),
               fields.place == act::Respawn::Place::Random});
    }
};

}  // namespace

std::unique_ptr<Action> act::Despawn::compile(Linker& /*linker*/) { return std::make_unique<DespawnAction>(); }

std::unique_ptr<Action> act::Respawn::compile(Linker& linker) {
    if (linker.entity().isSpawned) linker.columns().home = linker.column("home", Vec3(0));
    return std::make_unique<RespawnAction>();
}

}  // namespace covey
