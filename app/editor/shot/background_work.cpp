#include "app/editor/shot/background_work.h"

#include <QSemaphore>

namespace covey {

void BackgroundWork::Job::post(std::function<void()> work) const {
    QMetaObject::invokeMethod(&receiver_, std::move(work), Qt::QueuedConnection);
}

void BackgroundWork::Job::call(std::function<void()> work) const {
    const auto done = std::make_shared<QSemaphore>();
    post([done, work = std::move(work)] {
        work();
        done->release();
    });
    // The owner may be waiting for this thread to end.
    while (!done->tryAcquire(1, 10) && !isStopped) {
    }
}

void BackgroundWork::start(std::function<void(const Job&)> work, std::function<void(bool)> whenOver) {
    stop();
    job_ = std::make_unique<Job>();
    thread_.reset(QThread::create([job = job_.get(), work = std::move(work), whenOver = std::move(whenOver)] {
        bool isWhole = true;
        try {
            work(*job);
        } catch (const std::bad_alloc&) {
            isWhole = false;
        }
        job->post([whenOver, isWhole] { whenOver(isWhole); });
    }));
    thread_->start();
}

void BackgroundWork::stop() {
    if (!thread_) return;
    job_->isStopped = true;
    std::exchange(thread_, nullptr)->wait();
    job_.reset();
}

}  // namespace covey
