#include "app/cli/terminal_progress.h"

#include <fmt/format.h>
#include <cstdio>
#include <iostream>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace covey {
namespace {

constexpr int barWidth = 40;

}  // namespace

TerminalProgress::TerminalProgress() : isTerminal_(isatty(fileno(stderr)) != 0) {}

TerminalProgress::~TerminalProgress() {
    if (isTerminal_) std::cerr << '\r' << std::string(barWidth + 10, ' ') << '\r';
}

Progress TerminalProgress::progress() {
    return [this](double shareDone) {
        const auto now = std::chrono::steady_clock::now();
        if (isTerminal_ && now - shownAt_ > std::chrono::milliseconds(100)) {
            shownAt_ = now;
            std::cerr << fmt::format("\r[{:<{}}] {:3}%", std::string(std::size_t(shareDone * barWidth), '#'), barWidth,
                                     int(shareDone * 100));
        }
        return true;
    };
}

}  // namespace covey
