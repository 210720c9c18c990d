#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/event/event_fields.h"
#include "core/sim/context/tick_context.h"

namespace covey {

namespace {

class EventCondition : public Condition {
public:
    explicit EventCondition(std::string_view event) : event_(keyOf(event)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const Message* message = messageFor(batch, one.member);
            one.holds = message && batch.fields<when::Event>(one.member).accepts(message->value);
            if (message) one.found = {message->sender, message->position, message};
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        const Message* message = messageFor(batch, one.member);
        if (!message) return "not heard in this tick";
        return fmt::format("from {}, with the value {}",
                           message->sender == noMember ? "the game" : nameOf(batch.context->world(), message->sender),
                           inWords(message->value));
    }

private:
    const Message* messageFor(const Batch& batch, std::size_t member) const {
        return batch.context->mailbox().find(event_, batch.id(member), batch.position(member));
    }

    std::uint64_t event_;
};

}  // namespace

std::unique_ptr<Condition> when::Event::compile(Linker& /*linker*/) const {
    return std::make_unique<EventCondition>(event);
}

}  // namespace covey
