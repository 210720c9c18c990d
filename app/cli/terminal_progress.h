#pragma once

#include <chrono>
#include "app/export/work_folder.h"

namespace covey {

/// Shows a bar on standard error, if that is a terminal, and wipes it at the end.
class TerminalProgress {
public:
    TerminalProgress();
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress();

    /// What a job reports to. It must not outlive the bar.
    Progress progress();

private:
    HeldSignals signals_;  ///< So that Ctrl+C, too, wipes the bar.
    bool isTerminal_;
    std::chrono::steady_clock::time_point shownAt_;
};

}  // namespace covey
