#include "core/sim/compile/linker.h"
#include "core/sim/conditions/remembers/remembers_fields.h"

namespace covey {
namespace {

class RemembersCondition : public Condition {
public:
    explicit RemembersCondition(std::optional<std::size_t> targetIndex) : targetIndex_(targetIndex) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) one.holds = findOther(batch, targetIndex_, one).has_value();
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return one.holds ? explainDistance(batch, targetIndex_, one.member) : "the memory is empty";
    }

private:
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Condition> when::Remembers::compile(Linker& linker) const {
    return std::make_unique<RemembersCondition>(linker.targetIfAny(memory.empty() ? "" : '@' + memory));
}

}  // namespace covey
