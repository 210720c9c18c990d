#pragma once

#include <cmath>
#include <memory>

#include "core/base/random.h"
#include "core/scene/components/state_machine.h"
#include "core/sim/world/attribute_types.h"
#include "core/sim/world/binding.h"

namespace covey {

class Term;

/// Counters and facts are read to nine decimals, so that ten times 0.1 is 1.
inline double toNineDecimals(double number) { return std::round(number * 1e9) / 1e9 + 0.0; }

struct CounterPlan {
    /// `value` within the member's limits. `fields` are the counter's own, as they are now.
    double limited(double value, const Counter& fields, const Members& members, std::size_t slot) const {
        return std::max(std::min(value, ownOr(max, members, slot, fields.max.value_or(largestNumber))),
                        ownOr(min, members, slot, fields.min.value_or(-largestNumber)));
    }

    Column<double> column;
    Random starts;
    std::optional<Binding> min;
    std::optional<Binding> max;
    std::vector<std::optional<Binding>> rates;  ///< By state.
};

struct RulePlan {
    std::size_t position = 0;  ///< In the list as it is written.
    Column<double> fact;
    std::optional<Binding> grade;
    std::vector<std::shared_ptr<const Term>> terms;
    std::size_t firstTerm = 0;  ///< How many the flock's earlier rules have.
};

struct MemoryPlan {
    Column<Recollection> column;
    std::optional<std::size_t> seen;  ///< The target index whose place it takes whenever that is in view.
    Bindings bindings;
};

/// The numbers and the memories that each member of a flock keeps, and the rules for its facts.
struct MindPlan {
    struct NamedColumn {
        std::string_view name;
        Column<double> column;
    };

    /// Of a counter or a fact.
    std::optional<Column<double>> find(std::string_view name) const {
        const auto found = std::ranges::find(values, name, &NamedColumn::name);
        return found == values.end() ? std::nullopt : std::optional(found->column);
    }
    /// For a new member. `fields` are the machine's counters, as they are now.
    void startCounters(std::span<const Counter> fields, std::uint32_t index, Members& members, std::size_t slot) const {
        for (std::size_t at = 0; at < counters.size(); ++at) {
            const auto [least, most] = fields[at].start;
            members[counters[at].column][slot] = least + (most - least) * counters[at].starts.of(index).unit();
        }
        // One counter's limit may be another counter.
        for (std::size_t at = 0; at < counters.size(); ++at) {
            double& count = members[counters[at].column][slot];
            count = counters[at].limited(count, fields[at], members, slot);
        }
    }
    std::span<const NamedColumn> facts() const { return std::span(values).subspan(counters.size()); }
    bool isEmpty() const { return values.empty() && memories.empty(); }

    std::vector<NamedColumn> values;    ///< The counters, and then the facts.
    std::vector<CounterPlan> counters;  ///< These and the memories go by position in the machine's lists.
    std::vector<MemoryPlan> memories;
    std::vector<RulePlan> rules;
    std::optional<Column<double>> eventValue;  ///< If a field uses it.
    std::vector<std::size_t> targetIndexes;    ///< Those that its terms, memories, conditions and actions search.
};

}  // namespace covey
