#include "core/base/problem.h"

#include <fmt/core.h>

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

}  // namespace covey
