#include "core/sim/actions/switch/switch_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SwitchAction : public Action {
public:
    explicit SwitchAction(Column<bool> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(column_, decision.member) = batch.fields<act::Switch>(decision.member).on;
    }

private:
    Column<bool> column_;
};

}  // namespace

std::unique_ptr<Action> act::Switch::compile(Linker& linker) const {
    const std::optional<EntityIndex> owner = linker.namedOrOwn(entity);
    if (!owner || linker.scene().entities[*owner].switcher() != linker.flock().entity) return nullptr;
    return std::make_unique<SwitchAction>(linker.switchOf(*owner, component));
}

}  // namespace covey
