#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace covey {

/// A fixed number of threads for parallel loops.
class Workers {
public:
    /// 0 is one thread for each core.
    explicit Workers(int threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int threads() const;

    /// Calls `work(item, thread)` for each item below `items`, in any order, and waits. No two calls with the same
    /// `thread`, which is below `threads()`, run at once. `work` must not start another loop.
    template <class Work>
    void forEach(std::size_t items, const Work& work) {
        run(items, &work, [](const void* callable, std::size_t item, std::size_t thread) {
            (*static_cast<const Work*>(callable))(item, thread);
        });
    }

    /// Calls `work(first, size)` for ranges that together make up `count` items of little work each.
    template <class Work>
    void inRanges(std::size_t count, const Work& work) {
        // Below this many, a task costs more than it saves.
        constexpr std::size_t perTask = 8192;
        forEach((count + perTask - 1) / perTask, [&](std::size_t task, std::size_t /*thread*/) {
            work(task * perTask, std::min(perTask, count - task * perTask));
        });
    }

private:
    using Call = void (*)(const void* callable, std::size_t item, std::size_t thread);
    void run(std::size_t items, const void* callable, Call call);

    struct Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace covey
