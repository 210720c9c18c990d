#pragma once

#include <chrono>

namespace covey {

/// Shows a bar on standard error, if that is a terminal. While it lives, Ctrl+C and other requests to end are held
/// back, so that the job can clear up; its destructor then ends the program as they would have.
class TerminalProgress {
public:
    TerminalProgress();
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress();

    /// False once the job should stop.
    bool show(double shareDone);

private:
    bool isTerminal_;
    std::chrono::steady_clock::time_point shownAt_;
};

}  // namespace covey
