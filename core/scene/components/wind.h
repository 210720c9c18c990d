#pragma once

#include <string>
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

struct Wind {
    Vec3 direction{1, 0, 0};
    float speed = 6;
    float gusts = 0.4F;
    float gustSeconds = 3;
    float gustSize = 20;
    std::string volume;
    std::string path;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
