#include "core/sim/compile/linker.h"
#include "core/sim/conditions/event/event_fields.h"

namespace covey {

namespace {

class EventCondition : public Condition {
public:
    explicit EventCondition(std::string_view event) : event_(keyOf(event)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const Message* message =
                batch.context->mailbox().find(event_, batch.id(one.member), batch.position(one.member));
            one.holds = message != nullptr;
            if (message) one.found = {message->sender, message->position};
        }
    }

private:
    std::uint64_t event_;
};

}  // namespace

std::unique_ptr<Condition> when::Event::compile(Linker& /*linker*/) const {
    return std::make_unique<EventCondition>(event);
}

}  // namespace covey
