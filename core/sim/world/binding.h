#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/schema/fields/field.h"
#include "core/schema/fields/slot.h"
#include "core/sim/members/members.h"

namespace covey {

/// A field that is "$name" of a counter or a fact, so that each member has its own value.
struct Binding {
    /// Within the field's limits.
    double of(double named) const { return std::clamp(atZero + (atOne - atZero) * named, limits.least, limits.most); }
    double at(const Members& members, std::size_t member) const { return of(members[column][member]); }
    /// The same for consecutive members, in a loop that the compiler vectorizes.
    void fill(const Members& members, std::size_t first, std::span<float> values) const {
        std::ranges::transform(members[column].subspan(first, values.size()), values.begin(),
                               [this](double named) { return float(of(named)); });
    }

    Slot slot;
    Column<double> column;
    // As in a NameUse.
    double atZero = 0;
    double atOne = 1;
    Interval limits;
};

/// Those of one struct of fields.
struct Bindings {
    /// Null if all members share that field or, of named numbers, that entry.
    const Binding* find(std::string_view key, std::string_view entry = {}) const {
        const auto found = std::ranges::find_if(all, [&](const Binding& one) { return one.slot.is(key, entry); });
        return found == all.end() ? nullptr : &*found;
    }
    std::optional<Binding> copyOf(std::string_view key, std::string_view entry = {}) const {
        const Binding* found = find(key, entry);
        return found ? std::optional(*found) : std::nullopt;
    }
    /// Gives a copy of the struct the values of the member in a slot.
    void writeIn(void* fields, const Members& members, std::size_t slot) const {
        for (const Binding& one : all) {
            const double number = one.at(members, slot);
            one.slot.writeIn(fields, {number, number, number, number});
        }
    }

    std::vector<Binding> all;
};

/// The member's own value if there is a binding, and otherwise the one that all share.
inline double ownOr(const std::optional<Binding>& binding, const Members& members, std::size_t slot, double shared) {
    return binding ? binding->at(members, slot) : shared;
}

/// What goals, conditions, actions and terms have in common.
///
/// A module is part of the Plan: it holds only links, such as columns and target indexes, and never changes. It reads
/// its numbers from `Batch::fields`, so each of them takes keys, properties, counters and facts with no code of its
/// own.
class Module {
public:
    Module() = default;
    virtual ~Module() = default;
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    Bindings bindings;  ///< Of its fields. They are set once it has been compiled.
};

}  // namespace covey
