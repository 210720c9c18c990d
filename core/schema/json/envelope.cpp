#include "core/schema/json/envelope.h"

#include <fmt/format.h>
#include <cmath>
#include "core/schema/fields/value_check.h"
#include "core/schema/json/json_writer.h"
#include "core/schema/spelling.h"

namespace covey {

std::optional<Problem> checkEnvelope(const Value& root, std::string_view thing, std::string_view format,
                                     int newestVersion) {
    if (!root.isObject()) return Problem{"", mismatch(fmt::format("a Covey {}, which is an object", thing), root)};
    if (root["format"] != format)
        return Problem{"format",
                       fmt::format("this is not a Covey {}: {}", thing,
                                   mismatch(writeJsonLine(format), root["format"]) + caseHint(root, "format"))};
    const double version = root["version"].number();
    if (version < 1 || version != std::floor(version))
        return Problem{"version", mismatch(fmt::format("a whole number, such as {}", newestVersion), root["version"]) +
                                      caseHint(root, "version")};
    if (version > newestVersion)
        return Problem{
            "version",
            fmt::format("the {} is version {}, but this Covey reads up to version {}; open it with a newer Covey",
                        thing, version, newestVersion)};
    return std::nullopt;
}

}  // namespace covey
