#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include <QObject>
#include <QThread>

namespace covey {

/// One job at a time, on a thread of its own. Declare it after all that its jobs use, so that it ends first.
class BackgroundWork {
public:
    /// What a job has of it.
    class Job {
    public:
        /// Set when it is to end, which it must do soon.
        std::atomic<bool> isStopped = false;
        /// Has `work` done on the owner's thread, unless the job has been stopped by then.
        void post(std::function<void()> work) const;
        /// The same, and waits for that or for a stop.
        void call(std::function<void()> work) const;

    private:
        friend BackgroundWork;
        /// Its queued calls go with it.
        mutable QObject receiver_;
    };

    BackgroundWork() = default;
    BackgroundWork(const BackgroundWork&) = delete;
    BackgroundWork& operator=(const BackgroundWork&) = delete;
    ~BackgroundWork() { stop(); }

    /// Stops the last one first. `whenOver` is called on this thread unless it is stopped, with false if memory ran
    /// out.
    void start(std::function<void(const Job&)> work, std::function<void(bool isWhole)> whenOver);
    void stop();

private:
    std::unique_ptr<Job> job_;
    std::unique_ptr<QThread> thread_;
};

}  // namespace covey
