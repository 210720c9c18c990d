#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace covey {

/// Someone else's threads. It calls `job(number)` once for each number below `count`, on any threads and in any order,
/// and returns when all have ended.
using JobSystem = std::function<void(int count, const std::function<void(int number)>& job)>;

/// A fixed number of threads for parallel loops.
class Workers {
public:
    /// 0 is one thread for each core. The caller's is one of them, and the others are started by the first loop that
    /// needs them. With `jobs` none is started, and each loop is at most `threads` jobs.
    explicit Workers(int threads, JobSystem jobs = {});
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// One that has only the caller's thread. Any threads may use it at once.
    static Workers& none();

    int threads() const;

    /// Calls `work(item, thread)` for each item below `items`, in any order, and waits. No two calls with the same
    /// `thread`, which is below `threads()`, run at once. `work` must not start another loop. The first exception ends
    /// the loop, and is thrown here.
    template <class Work>
    void forEach(std::size_t items, const Work& work) {
        run(items, &work, [](const void* callable, std::size_t item, std::size_t thread) {
            (*static_cast<const Work*>(callable))(item, thread);
        });
    }

    /// Below this many items of little work each, a task costs more than it saves.
    static constexpr std::size_t rangeSize = 2048;

    /// Calls `work(first, size)` for ranges that together make up `count` items of little work each.
    template <class Work>
    void inRanges(std::size_t count, const Work& work) {
        forEach((count + rangeSize - 1) / rangeSize, [&](std::size_t task, std::size_t /*thread*/) {
            work(task * rangeSize, std::min(rangeSize, count - task * rangeSize));
        });
    }

private:
    using Call = void (*)(const void* callable, std::size_t item, std::size_t thread);
    void run(std::size_t items, const void* callable, Call call);

    class Pool;
    std::unique_ptr<Pool> pool_;
};

/// That this process may run on. At least 1.
int coreCount();

}  // namespace covey
