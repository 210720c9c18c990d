#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/schema/fields/item.h"

namespace covey {

/// The fields that every term has. Each kind, in core/sim/terms, adds its own.
struct TermBase {
    double from = 0;
    double to = 1;
    bool isNegated = false;  ///< Then the two ends change places.

    /// From 0 to 1. Where keys or a member's own numbers make the two ends equal, it is a step.
    double truthOf(double measured) const {
        const double truth =
            from == to ? double(measured >= to) : std::clamp((measured - from) / (to - from), 0.0, 1.0);
        return isNegated ? 1 - truth : truth;
    }
};

/// One of each kind, with its defaults. The build writes this function from the list of modules.
std::vector<Item<TermBase>> termKinds();

struct Rule {
    std::string id;
    std::string fact;
    double grade = 1;
    bool muted = false;
    std::vector<Item<TermBase>> when;
    bool hasUnknownTerm = false;  ///< Then it is never true.

    static const TypeDescriptor& descriptor();
};

struct Rules {
    std::vector<Rule> rules;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
