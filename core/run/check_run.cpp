#include "core/run/check_run.h"

namespace covey {

bool CheckReport::isBetterThan(const CheckReport& other) const {
    const auto rankOf = [](const CheckReport& report) {
        double shortfall = 0;
        for (const CheckResult& check : report.checks) shortfall += check.shortfall;
        return std::tuple(firstError(report.problems) != nullptr, report.checks.size() - report.passes(), shortfall);
    };
    return rankOf(*this) < rankOf(other);
}

std::optional<CheckReport> runChecks(Runner& runner, const Runner::KeepGoing& keepGoing,
                                     const std::function<void(const World&)>& see) {
    Checker checker;
    for (std::int64_t tick = 0; tick <= runner.world().scene().settings.lastTick(); ++tick) {
        if (!runner.runTo(tick, keepGoing) || (keepGoing && !keepGoing())) return std::nullopt;
        checker.observe(runner.world());
        if (see) see(runner.world());
    }
    return CheckReport{checker.results(runner.world()), runner.world().problems()};
}

}  // namespace covey
