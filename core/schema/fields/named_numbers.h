#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace covey {

using NamedNumbers = std::map<std::string, double, std::less<>>;

/// A list of names that is written as one text when it has just one.
struct OneOrMore {
    std::vector<std::string> names;
};

}  // namespace covey
