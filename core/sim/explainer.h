#pragma once

#include <memory>
#include <optional>

#include "core/sim/events.h"
#include "core/sim/explanation.h"

namespace covey {

class World;

/// Answers "why not?" by taking one member through the decisions of the next tick, in a copy of the World's agents. It
/// keeps only working memory.
class Explainer {
public:
    Explainer();
    ~Explainer();
    Explainer(const Explainer&) = delete;
    Explainer& operator=(const Explainer&) = delete;

    /// Nothing unless the member is alive, and its entity has a state machine or rules.
    std::optional<Explanation> explain(const World& world, MemberId member);

private:
    struct Scratch;
    std::unique_ptr<Scratch> scratch_;
};

}  // namespace covey
