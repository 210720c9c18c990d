#include "app/cli/terminal_progress.h"

#include <fmt/core.h>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <tuple>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace covey {
namespace {

#ifdef SIGHUP
constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array endingSignals{SIGINT, SIGTERM};
#endif
constexpr int barWidth = 40;

std::atomic<int> heldSignal = 0;

extern "C" void holdSignal(int number) { heldSignal = number; }

/// One that is ignored, as under nohup, stays so.
void handleEndingSignals(void (*handler)(int)) {
    for (const int number : endingSignals)
        if (std::signal(number, handler) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
}

}  // namespace

TerminalProgress::TerminalProgress() : isTerminal_(isatty(fileno(stderr)) != 0) { handleEndingSignals(holdSignal); }

TerminalProgress::~TerminalProgress() {
    if (isTerminal_) std::cerr << '\r' << std::string(barWidth + 10, ' ') << '\r';
    handleEndingSignals(SIG_DFL);
    if (heldSignal != 0) std::ignore = std::raise(heldSignal);
}

bool TerminalProgress::show(double shareDone) {
    const auto now = std::chrono::steady_clock::now();
    if (isTerminal_ && now - shownAt_ > std::chrono::milliseconds(100)) {
        shownAt_ = now;
        std::cerr << fmt::format("\r[{:<{}}] {:3}%", std::string(std::size_t(shareDone * barWidth), '#'), barWidth,
                                 int(shareDone * 100));
    }
    return heldSignal == 0;
}

}  // namespace covey
