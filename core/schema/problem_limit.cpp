#include "core/schema/problem_limit.h"

#include <fmt/format.h>

#include <algorithm>

namespace covey {
namespace {

/// A message may quote a key or a name, which can be as long as the file.
void clip(std::string& text) {
    constexpr std::size_t longestMessage = 2000;
    if (text.size() > longestMessage) text = fmt::format("{:.{}}...", text, longestMessage);
}

}  // namespace

bool hasRoomFor(Severity severity, const Problems& problems) {
    constexpr std::size_t mostGathered = 100'000;
    const std::size_t gravity = std::size_t(Severity::Warning) - std::size_t(severity);
    return problems.size() < mostGathered + gravity * maxProblems;
}

void addIfRoom(Problems& problems, Problem problem) {
    if (hasRoomFor(problem.severity, problems)) problems.push_back(std::move(problem));
}

Problems abridged(Problems problems, bool mayLackSome) {
    if (problems.size() > maxProblems) {
        for (const Severity first : {Severity::Mistake, Severity::Error})
            std::ranges::stable_partition(problems, [&](const Problem& problem) { return problem.severity == first; });
        problems.resize(maxProblems);
        mayLackSome = true;
    }
    for (Problem& problem : problems) {
        clip(problem.where);
        clip(problem.message);
    }
    if (mayLackSome)
        problems.push_back({"", "there are too many problems to list; mend these to see the rest", Severity::Warning});
    return problems;
}

}  // namespace covey
