#include "core/sim/compile/linker.h"
#include "core/sim/conditions/input/input_fields.h"

namespace covey {

namespace {

class InputCondition : public Condition {
public:
    InputCondition(const when::Input& fields, const Linker& linker) : button_(keyOf(fields.button)) {
        const auto hasButton = [&](EntityIndex entity) {
            const std::optional<Controller>& controller = linker.scene().entities[entity]->controller;
            return controller && std::ranges::count(controller->buttons, fields.button, &Button::id) > 0;
        };
        if (hasButton(linker.flock().entity)) {
            controllers_ = {linker.flock().entity};
            return;
        }
        for (const FlockPlan& other : linker.plan().flocks)
            if (hasButton(other.entity)) controllers_.push_back(other.entity);
    }

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const bool countsHeld = batch.fields<when::Input>().is == when::Input::Moment::Held;
        const bool isDown = std::ranges::any_of(controllers_, [&](EntityIndex driven) {
            const Flock& flock = *batch.context->world().flockOf(driven);
            return std::ranges::count(flock.pressed, button_) > 0 ||
                   (countsHeld && std::ranges::count(flock.held, button_) > 0);
        });
        for (Candidate& one : candidates) one.holds = isDown;
    }

    std::string explain(const Batch& /*batch*/, const Candidate& one) const override {
        return one.holds ? "the button is down" : "not in this tick";
    }

private:
    std::uint64_t button_;
    std::vector<EntityIndex> controllers_;
};

}  // namespace

std::unique_ptr<Condition> when::Input::compile(Linker& linker) const {
    return std::make_unique<InputCondition>(*this, linker);
}

}  // namespace covey
