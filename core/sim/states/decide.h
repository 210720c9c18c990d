// State machines. A member takes the first of its state's transitions whose conditions all hold, and at most one in a
// tick, so no cycle can hang. Conditions read only the tick before and the member's own attributes, so they are tested
// for a whole batch at once. Actions then run member by member, in the order of the slots.

#pragma once

#include <span>

#include "core/sim/context/batch.h"
#include "core/sim/context/tick_context.h"

namespace covey {

class Guide;
namespace when {
struct Comparing;
}  // namespace when

/// The member that met a transition's conditions.
struct Other {
    MemberId id;
    Vec3 position{0};
    const Message* message = nullptr;  ///< If it sent an event.
};

/// One member of a batch, as a condition is tested on it.
struct Candidate {
    std::size_t member = 0;
    bool holds = false;          ///< The condition sets this, without regard to `not`.
    std::optional<Other> found;  ///< And this, if it is about another member.
    std::optional<Other> other;  ///< What the transition's earlier conditions found.
};

/// What a kind of condition does in a tick. A module in core/sim/conditions derives from it.
class Condition : public Module {
public:
    virtual void test(const Batch& batch, std::span<Candidate> candidates) const = 0;
    /// False only if it holds for no member of the batch. It is for one that can tell so at a glance.
    virtual bool mayHold(const Batch& /*batch*/) const { return true; }
    /// What it has measured, in a few words, for a candidate that it has just been tested on.
    virtual std::string explain(const Batch& batch, const Candidate& candidate) const = 0;
    /// Shows in the editor the distance, view or volume at which it would hold.
    virtual void drawGuide(const Guide& /*guide*/) const {}
};

/// Looks in a target index, if there is one, for the nearest to a point that is within the distance and that
/// `accepts(queryHit)`. It becomes what the candidate has found.
template <class Accepts>
std::optional<QueryHit> findOther(const Batch& batch, std::optional<std::size_t> targetIndex, Candidate& candidate,
                                  Vec3 near, float distance, const Accepts& accepts) {
    const std::optional<QueryHit> seen =
        targetIndex ? batch.context->nearest(*targetIndex, near, batch.id(candidate.member), distance, accepts)
                    : std::nullopt;
    if (seen) candidate.found = {seen->id, seen->position};
    return seen;
}

/// The same, for any that is near the candidate.
inline std::optional<QueryHit> findOther(const Batch& batch, std::optional<std::size_t> targetIndex,
                                         Candidate& candidate, float distance = everywhere) {
    return findOther(batch, targetIndex, candidate, batch.position(candidate.member), distance,
                     [](const QueryHit& /*seen*/) { return true; });
}

/// Takes out the candidates for whom any of the conditions does not hold. `fields` are those that they were compiled
/// from.
void keepThoseWhoMeet(Batch& batch, std::span<const std::shared_ptr<const Condition>> conditions,
                      std::span<const Item<ConditionBase>> fields, std::vector<Candidate>& candidates);

/// In words, how far the nearest of a target index is from the member.
std::string explainDistance(const Batch& batch, std::optional<std::size_t> targetIndex, std::size_t member);
/// A measured number, to three decimals at most.
std::string inWords(double number);
/// Whether a counter, a fact or a property meets a condition. Both are read to nine decimals.
bool compares(double number, const when::Comparing& condition);

/// One member of a batch, as it enters or leaves a state.
struct Decision {
    std::size_t member = 0;
    std::optional<Other> other;
    bool isLeaving = false;  ///< The flock, at the end of this tick.
};

/// What a kind of action does. A module in core/sim/actions derives from it. What reaches beyond its member goes into
/// `batch.commands`.
class Action : public Module {
public:
    virtual void apply(const Batch& batch, Decision& decision) const = 0;
};

/// Takes a batch through its decisions. It keeps only working memory.
class Decider {
public:
    void run(Batch batch);

private:
    struct Choice {
        const TransitionPlan* transition = nullptr;  ///< Null if it stays.
        std::optional<Other> other;
    };

    /// Fills in the choices of `undecided_`, who are all in this state.
    void choose(Batch& batch, const StatePlan& state);

    std::vector<Choice> choices_;  ///< By member.
    std::vector<std::size_t> byState_;
    std::vector<std::size_t> ends_;  ///< For each state, of its members in `byState_`.
    std::vector<std::size_t> undecided_;
    std::vector<Candidate> candidates_;
};

}  // namespace covey
