#pragma once

#include <string>
#include <string_view>
#include "core/base/problem.h"
#include "core/schema/json/value.h"

namespace covey {

struct PropertyList {
    /// Data is a text of raw bytes, and a UID is {"CF$UID": number}.
    Value root;
    /// Then `root` has the keys that a cocos2d file would: <gravity x="1"/> gives "gravityx".
    bool isPex = false;
};

/// Reads a binary or XML property list, or the XML of a .pex.
Result<PropertyList> readPropertyList(std::string_view bytes);

std::string fromBase64(std::string_view text);

/// In any locale, and with a comma before the decimals too.
std::optional<double> numberIn(std::string_view text);

}  // namespace covey
