#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "app/transport/messages.h"

namespace covey {

/// The requests that wait for the simulation's thread. A new one takes the place of those that it makes pointless, so
/// the queue stays short however slow the simulation is.
class RequestQueue {
public:
    struct Batch {
        std::vector<Request> requests;
        ViewOptions options;
        std::uint64_t serial = 0;  ///< Of its last request.
    };

    /// Returns its serial number, which counts up from 1.
    std::uint64_t post(Request request, ViewOptions options);
    /// All that wait, which may be none unless it `blocks`. Nothing once the queue is closed.
    std::optional<Batch> take(bool blocks);
    void close();

    bool hasRequests() const { return hasRequests_; }
    /// Set while what waits would discard the run, so that the tick in progress can be abandoned.
    const std::atomic<bool>& interruption() const { return isInterrupted_; }

private:
    std::mutex mutex_;
    std::condition_variable wakeUp_;
    Batch waiting_;
    bool isClosed_ = false;
    std::atomic<bool> hasRequests_ = false;
    std::atomic<bool> isInterrupted_ = false;
};

}  // namespace covey
