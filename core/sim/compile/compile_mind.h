#pragma once

#include "core/sim/compile/linker.h"

namespace covey {

/// The counters, facts, memories and state machine of the flock in hand, and the limits that its members have their own
/// of. It comes before the flock's goals, which may use any of these, and which actions may switch.
void compileMind(Linker& linker, FlockPlan& flock);
/// Once all else is compiled, so that they change nothing of a run.
void compileChecks(Linker& linker, FlockPlan& flock);

/// For each of the flock's states, the binding of a number that a state can override among its named numbers `key`, as
/// the entry `id`. `usual` is the binding that holds where it does not.
std::vector<std::optional<Binding>> bindingsByState(Linker& linker, NamedNumbers State::* numbers, std::string_view key,
                                                    const std::string& id, const std::optional<Binding>& usual);

}  // namespace covey
