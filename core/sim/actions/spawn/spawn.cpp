#include "core/sim/actions/spawn/spawn_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SpawnAction : public Action {
public:
    explicit SpawnAction(std::size_t flock) : flock_(flock) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.commands->births.push_back({flock_, batch.first + decision.member});
    }

private:
    std::size_t flock_;  ///< The template's, in the Plan's list.
};

}  // namespace

std::unique_ptr<Action> act::Spawn::compile(Linker& linker) const {
    const std::optional<EntityIndex> entity = linker.scene().find(source);
    const std::optional<std::size_t> flock = entity ? linker.plan().flockOf[*entity] : std::nullopt;
    return flock ? std::make_unique<SpawnAction>(*flock) : nullptr;
}

}  // namespace covey
