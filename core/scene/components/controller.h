#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

using KeyNames = std::vector<std::string>;

struct Button {
    std::string id;
    KeyNames keys;

    static const TypeDescriptor& descriptor();
};

enum class ControlMode : std::uint8_t { Keys, Pointer, Slingshot };

struct Controller {
    ControlMode mode = ControlMode::Keys;
    KeyNames forward{"W", "Up"};
    KeyNames back{"S", "Down"};
    KeyNames left{"A", "Left"};
    KeyNames right{"D", "Right"};
    KeyNames rise{"E"};
    KeyNames sink{"Q"};
    float reach = 2;
    float launchSpeed = 20;
    float reload = 4;
    Vec3 firstPull{0};
    std::vector<Button> buttons;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
