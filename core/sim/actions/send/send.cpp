#include "core/sim/actions/send/send_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SendAction : public Action {
public:
    SendAction(const act::Send& fields, Linker& linker)
        : name_(fields.event), key_(keyOf(fields.event)), about_(linker.targetIfAny(fields.about)) {}

    void apply(const Batch& batch, Decision& decision) const override {
        using enum act::Send::To;
        const auto& fields = batch.fields<act::Send>(decision.member);
        const MemberId self = batch.id(decision.member);
        Message message{key_, 0, batch.position(decision.member), self, self};
        const std::optional<QueryHit> about =
            about_ ? batch.context->nearest(*about_, message.position, self) : std::nullopt;
        message.place = about ? about->position : message.position;
        message.value = fields.value.value_or(1);
        std::string_view detail = "self";
        if (fields.to == Other) {
            if (!decision.other) return;
            message.recipient = decision.other->id;
            detail = message.recipient == noMember ? std::string_view()
                                                   : batch.context->plan().idOf(message.recipient.entity);
        } else if (fields.to != Self) {
            message.radius = fields.to == Everyone ? everywhere : fields.radius;
            detail = fields.to == Everyone ? "everyone" : "radius";
        }
        batch.report(decision.member, name_, detail).value = fields.value;
        if (fields.to != Radius || fields.radius > 0) batch.commands->messages.push_back(message);
    }

private:
    std::string_view name_;
    std::uint64_t key_;
    std::optional<std::size_t> about_;  ///< A target index.
};

}  // namespace

std::unique_ptr<Action> act::Send::compile(Linker& linker) const {
    return event.empty() ? nullptr : std::make_unique<SendAction>(*this, linker);
}

}  // namespace covey
