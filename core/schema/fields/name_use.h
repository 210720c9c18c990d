#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace covey {

/// What stands in place of a number: "$name", or "$name A..B", which is A where the name is 0 and B where it is 1.
struct NameUse {
    /// Nothing unless the text has one of those forms.
    static std::optional<NameUse> parse(std::string_view text);

    double numberFor(double named) const { return atZero + (atOne - atZero) * named; }

    std::string name;
    double atZero = 0;
    double atOne = 1;
};

/// The text with another name, if it is a use of `from`.
std::string withNameReplaced(const std::string& text, const std::string& from, const std::string& to);

}  // namespace covey
