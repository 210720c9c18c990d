#include "core/base/version.h"

namespace covey {

const char* version() { return COVEY_VERSION; }

}  // namespace covey
