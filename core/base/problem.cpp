#include "core/base/problem.h"

#include <fmt/format.h>

namespace covey {

std::string Problem::text() const { return where.empty() ? message : where + ": " + message; }

std::string Problem::report(std::string_view file) const {
    return fmt::format("{}: {}: {}", file, severity == Severity::Error ? "error" : "warning", text());
}

const Problem* firstError(const Problems& problems) {
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error) return &problem;
    return nullptr;
}

Problems promoted(Problems problems, Severity mildest) {
    for (Problem& problem : problems)
        if (problem.severity <= mildest) problem.severity = Severity::Error;
    return problems;
}

}  // namespace covey
