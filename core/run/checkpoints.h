#pragma once

#include <map>

#include "core/run/run_state.h"

namespace covey {

/// Copies of a run at even steps. When they outgrow their budget, every other one goes.
class Checkpoints {
public:
    explicit Checkpoints(std::size_t budgetBytes) : budget_(budgetBytes) {}

    /// Keeps a copy, if its tick is due one. The state is left as it was.
    void offer(RunState& state);
    /// The last at or before this tick; null if there is none.
    const RunState* upTo(std::int64_t tick) const;
    void dropAfter(std::int64_t tick);
    void clear() { *this = Checkpoints(budget_); }

    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        RunState state;
        std::size_t bytes = 0;
    };

    void keep(const RunState& state);
    template <class Goes>
    void dropIf(const Goes& goes);

    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::int64_t ticksApart_ = 20;
    std::map<std::int64_t, Entry> entries_;
};

}  // namespace covey
