#include "core/sim/states/think.h"

#include "core/sim/context/sight.h"
#include "core/sim/explanation.h"
#include "core/sim/states/rule_kernels.h"

namespace covey {
namespace {

void advanceCounters(const Batch& batch) {
    const std::size_t states = batch.parameters->limits.size();
    const double tickRate = batch.context->plan().scene().settings.tickRate;
    const Members& members = batch.flock->now;
    for (std::size_t at = 0; at < batch.plan->mind.counters.size(); ++at) {
        const CounterPlan& counter = batch.plan->mind.counters[at];
        const Counter& fields = known((*batch.entity)->stateMachine).counters[at];
        const std::span rates = std::span(batch.parameters->rates).subspan(at * states, states);
        if (!fields.min && !fields.max && std::ranges::count(rates, 0.0) == std::ssize(rates)) continue;
        for (std::size_t member = 0; member < batch.count; ++member) {
            const std::size_t state = batch.state(member);
            const std::size_t slot = batch.first + member;
            double& count = batch.attribute(counter.column, member);
            count = counter.limited(count + ownOr(counter.rates[state], members, slot, rates[state]) / tickRate, fields,
                                    members, slot);
        }
    }
}

void renewMemories(Batch& batch) {
    for (std::size_t at = 0; at < batch.plan->mind.memories.size(); ++at) {
        const MemoryPlan& memory = batch.plan->mind.memories[at];
        batch.take(&known((*batch.entity)->stateMachine).memories[at], memory.bindings);
        for (std::size_t member = 0; member < batch.count; ++member) {
            Recollection& content = batch.attribute(memory.column, member);
            // It is forgotten while it is away, so one that comes back later is a stranger.
            if (content.kind == Recollection::Kind::Member && !batch.context->find(content.member)) content = {};
            if (!memory.seen) continue;
            const auto& fields = batch.fields<Memory>(member);
            const Sight sight(*batch.context, *batch.flock, batch.first + member, fields.distance, fields.viewAngle);
            if (const std::optional<QueryHit> seen = sight.nearestSeen(*memory.seen))
                content = {Recollection::Kind::Place, seen->position};
        }
    }
}

/// Lowers each member's truth to that of the term in hand.
void applyTerm(const Batch& batch, const Term& term, const TermBase& shared, std::span<double> truths) {
    std::array<double, batchSize> measures;  // NOLINT(cppcoreguidelines-pro-type-member-init): `measure` fills it.
    term.measure(batch, std::span(measures).first(batch.count));
    const Binding* from = term.bindings.find("from");
    const Binding* to = term.bindings.find("to");
    TermBase ramp = shared;
    if (from || to) {
        for (std::size_t member = 0; member < batch.count; ++member) {
            if (from) ramp.from = from->at(batch.flock->now, batch.first + member);
            if (to) ramp.to = to->at(batch.flock->now, batch.first + member);
            truths[member] = std::min(truths[member], ramp.truthOf(measures[member]));
        }
    } else {
        lowerTruths(batch.simd, shared, std::span(measures).first(batch.count), truths);
    }
    if (!batch.explanation) return;
    const auto [falseAt, trueAt] = ramp.isNegated ? std::pair(ramp.to, ramp.from) : std::pair(ramp.from, ramp.to);
    batch.explanation->rules.back().terms.push_back(
        {measures[0], falseAt, trueAt, ramp.truthOf(measures[0]), term.explain(batch)});
}

/// Gives the members whose fact a game holds that value.
void holdFact(const Batch& batch, Column<double> column) {
    if (batch.flock->heldFacts.empty()) return;
    const auto fact = std::ranges::find(batch.plan->mind.facts(), column.offset,
                                        [](const MindPlan::NamedColumn& named) { return named.column.offset; });
    const std::uint64_t name = keyOf(fact->name);
    for (std::size_t member = 0; member < batch.count; ++member)
        for (const MemberOverride& held : overridesOf(batch.flock->heldFacts, batch.index(member)))
            if (held.name == name) batch.attribute(column, member) = held.value;
}

void applyRules(Batch& batch) {
    for (const MindPlan::NamedColumn& fact : batch.plan->mind.facts()) {
        std::fill_n(&batch.attribute(fact.column, 0), batch.count, 0.0);
        holdFact(batch, fact.column);
    }
    for (const RulePlan& rule : batch.plan->mind.rules) {
        const Rule& fields = known((*batch.entity)->rules).rules[rule.position];
        if (batch.explanation) batch.explanation->rules.push_back({rule.position});
        std::array<double, batchSize> truths;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::fill_n(truths.begin(), batch.count, 1.0);
        for (std::size_t at = 0; at < rule.terms.size(); ++at) {
            batch.term = rule.firstTerm + at;
            batch.take(fields.when[at].record(), rule.terms[at]->bindings);
            applyTerm(batch, *rule.terms[at], *fields.when[at], truths);
        }
        if (batch.explanation) batch.explanation->rules.back().truth = truths[0];

        for (std::size_t member = 0; rule.grade && member < batch.count; ++member)
            truths[member] *= known(rule.grade).at(batch.flock->now, batch.first + member);
        addToFacts(batch.simd, truths, rule.grade ? 1 : fields.grade, {&batch.attribute(rule.fact, 0), batch.count});
        holdFact(batch, rule.fact);
    }
}

}  // namespace

void think(Batch batch) {
    advanceCounters(batch);
    renewMemories(batch);
    applyRules(batch);
}

}  // namespace covey
