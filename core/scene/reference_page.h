#pragma once

#include <string>

namespace covey {

/// The manual's reference of every component and field, in Markdown.
std::string referencePage();

}  // namespace covey
