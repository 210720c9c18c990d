#include "core/sim/actions/color/color_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SetColorAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        const Color& color = batch.fields<act::SetColor>(decision.member).color;
        const auto byte = [](float share) { return std::uint32_t(std::round(share * 255)); };
        batch.attribute(known(batch.plan->columns.color), decision.member) =
            byte(color.r) << 16U | byte(color.g) << 8U | byte(color.b);
    }
};

class RestoreColorAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(known(batch.plan->columns.color), decision.member) = {};
    }
};

void needColor(Linker& linker) { linker.columns().color = linker.column<PackedOptional<std::uint32_t>>("color"); }

}  // namespace

std::unique_ptr<Action> act::SetColor::compile(Linker& linker) {
    needColor(linker);
    return std::make_unique<SetColorAction>();
}

std::unique_ptr<Action> act::RestoreColor::compile(Linker& linker) {
    needColor(linker);
    return std::make_unique<RestoreColorAction>();
}

}  // namespace covey
