#pragma once

#include <functional>
#include <map>
#include <string>

namespace covey {

using NamedNumbers = std::map<std::string, float, std::less<>>;

}  // namespace covey
