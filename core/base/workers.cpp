// A thread pool for one loop at a time. Each thread begins with its own share of the items, which is the same part of
// the data from loop to loop and so is in its cache, and then helps with the others'. The caller works too, and waits
// only for those that have joined in, so a thread that is slow to wake holds nothing up.

#include "core/base/workers.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace covey {

class Workers::Pool {
public:
    Pool(int threadCount, JobSystem jobs)
        : threads(threadCount), jobs_(std::move(jobs)), shares_(std::size_t(threadCount)) {}
    ~Pool() {
        isClosing_ = true;
        announce();
        for (std::thread& helper : helpers_) helper.join();
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    void run(std::size_t items, const void* callable, Call call) {
        callable_ = callable;
        call_ = call;
        shareCount_ = std::min(items, shares_.size());
        for (std::size_t share = 0; share < shareCount_; ++share) {
            shares_[share].next.store(items * share / shareCount_, std::memory_order_relaxed);
            shares_[share].end = items * (share + 1) / shareCount_;
        }
        if (jobs_)
            jobs_(int(shareCount_), [this](int job) { takeItems(std::size_t(job)); });
        else
            runOnOwnThreads();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

    const int threads;

private:
    /// Items in a row. It has a cache line of its own.
    struct alignas(64) Share {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    void runOnOwnThreads() {
        while (std::ssize(helpers_) + 1 < threads)
            helpers_.emplace_back([this, thread = helpers_.size() + 1] { serve(thread); });
        isOpen_ = true;
        announce();
        takeItems(0);
        isOpen_ = false;
        while (joined_ > 0) std::this_thread::yield();
    }

    void takeItems(std::size_t thread) noexcept {
        try {
            for (std::size_t turn = 0; turn < shareCount_; ++turn) {
                Share& share = shares_[(thread + turn) % shareCount_];
                while (share.next < share.end)
                    if (const std::size_t item = share.next++; item < share.end) call_(callable_, item, thread);
            }
        } catch (...) {
            for (Share& share : std::span(shares_).first(shareCount_)) share.next = share.end;
            const std::lock_guard lock(mutex_);
            if (!failure_) failure_ = std::current_exception();
        }
    }

    void announce() {
        {
            const std::lock_guard lock(mutex_);
            ++announcements_;
        }
        wakeUp_.notify_all();
    }

    void serve(std::size_t thread) {
        for (std::uint32_t seen = 0; seen = awaitAnnouncementAfter(seen), !isClosing_;) {
            // In this order, so that the caller either waits for it or has closed the loop to it.
            ++joined_;
            if (isOpen_) takeItems(thread);
            --joined_;
        }
    }

    std::uint32_t awaitAnnouncementAfter(std::uint32_t seen) {
        // The loops of a tick follow each other sooner than a thread wakes.
        const auto sleepAt = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
        while (announcements_ == seen && std::chrono::steady_clock::now() < sleepAt) std::this_thread::yield();
        if (announcements_ != seen) return announcements_;
        std::unique_lock lock(mutex_);
        wakeUp_.wait(lock, [&] { return announcements_ != seen; });
        return announcements_;
    }

    JobSystem jobs_;
    std::vector<std::thread> helpers_;

    // The loop in hand.
    std::vector<Share> shares_;  ///< One for each thread, of which the first `shareCount_` count.
    std::size_t shareCount_ = 0;
    const void* callable_ = nullptr;
    Call call_ = nullptr;

    std::exception_ptr failure_;
    std::atomic<bool> isOpen_ = false;  ///< Whether a helper may join it.
    std::atomic<int> joined_ = 0;

    std::atomic<std::uint32_t> announcements_ = 0;  ///< One for each loop, and one for closing.
    std::atomic<bool> isClosing_ = false;
    std::mutex mutex_;
    std::condition_variable wakeUp_;
};

Workers::Workers(int threads, JobSystem jobs)
    : pool_(std::make_unique<Pool>(threads > 0 ? threads : coreCount(), std::move(jobs))) {}

Workers::~Workers() = default;

Workers& Workers::none() {
    static Workers alone(1);
    return alone;
}

int Workers::threads() const { return pool_->threads; }

void Workers::run(std::size_t items, const void* callable, Call call) {
    if (items > 1 && pool_->threads > 1) {
        pool_->run(items, callable, call);
        return;
    }
    for (std::size_t item = 0; item < items; ++item) call(callable, item, 0);
}

int coreCount() {
#ifdef __linux__
    // A job on a farm may have only some of the machine's.
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(int(std::thread::hardware_concurrency()), 1);
}

}  // namespace covey
