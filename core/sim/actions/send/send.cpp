#include "core/sim/actions/send/send_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SendAction : public Action {
public:
    explicit SendAction(std::string_view event) : name_(event), key_(keyOf(event)) {}

    void apply(const Batch& batch, Decision& decision) const override {
        using enum act::Send::To;
        const auto& fields = batch.fields<act::Send>();
        const MemberId self = batch.id(decision.member);
        Message message{key_, 0, batch.position(decision.member), self, self};
        std::string_view detail = "self";
        if (fields.to == Other) {
            if (!decision.other) return;
            message.recipient = decision.other->id;
            detail = message.recipient == outsider ? std::string_view()
                                                   : batch.context->plan().idOf(message.recipient.entity);
        } else if (fields.to != Self) {
            message.radius = fields.to == Everyone ? everywhere : fields.radius;
            detail = fields.to == Everyone ? "everyone" : "radius";
        }
        batch.report(decision.member, name_, detail);
        if (fields.to != Radius || fields.radius > 0) batch.commands->messages.push_back(message);
    }

private:
    std::string_view name_;
    std::uint64_t key_;
};

}  // namespace

std::unique_ptr<Action> act::Send::compile(Linker& /*linker*/) const {
    return event.empty() ? nullptr : std::make_unique<SendAction>(event);
}

}  // namespace covey
