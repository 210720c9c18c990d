#include "app/export/work_folder.h"

#include <QDir>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <tuple>

namespace covey {
namespace {

#ifdef SIGHUP
constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array endingSignals{SIGINT, SIGTERM};
#endif
constexpr const char* lockName = "covey-job.lock";

std::atomic<int> heldSignal = 0;
std::mutex holdersMutex;
int holders = 0;

extern "C" void holdSignal(int number) { heldSignal = number; }

/// One that is ignored, as under nohup, stays so.
void handleEndingSignals(void (*handler)(int)) {
    for (const int number : endingSignals)
        if (std::signal(number, handler) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
}

/// The lock, and not the name, proves that a folder is a job's: ".covey-backup" fits the pattern too.
void removeAbandoned(const QDir& parent) {
    for (const QFileInfo& folder :
         parent.entryInfoList({".covey-??????"}, QDir::Dirs | QDir::Hidden | QDir::NoSymLinks)) {
        const QString path = QDir(folder.filePath()).filePath(lockName);
        QLockFile lock(path);
        // Its age does not count, since a job may take days, and may be another computer's.
        lock.setStaleLockTime(0);
        if (!QFileInfo::exists(path) || !lock.tryLock()) continue;
        lock.unlock();
        QDir(folder.filePath()).removeRecursively();
    }
}

}  // namespace

HeldSignals::HeldSignals() {
    const std::lock_guard lock(holdersMutex);
    if (holders++ == 0) handleEndingSignals(holdSignal);
}

HeldSignals::~HeldSignals() {
    const std::lock_guard lock(holdersMutex);
    if (--holders > 0) return;
    handleEndingSignals(SIG_DFL);
    if (heldSignal != 0) std::ignore = std::raise(heldSignal);
}

bool HeldSignals::isPending() { return heldSignal != 0; }

bool goesOn(const Progress& progress, double shareDone) {
    return (!progress || progress(shareDone)) && !HeldSignals::isPending();
}

WorkFolder::WorkFolder(const QString& parent)
    : folder_(QDir(parent).filePath(".covey-XXXXXX")), lock_(folder_.isValid() ? pathOf(lockName) : QString()) {
    removeAbandoned(parent);
    if (folder_.isValid()) lock_.tryLock();
}

std::optional<Problem> WorkFolder::failure() const {
    if (folder_.isValid()) return std::nullopt;
    return Problem{"", "cannot write there: " + folder_.errorString().toStdString()};
}

}  // namespace covey
