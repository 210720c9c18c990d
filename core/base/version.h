#pragma once

namespace covey {

/// The release, such as "1.2.3".
const char* version();

}  // namespace covey
