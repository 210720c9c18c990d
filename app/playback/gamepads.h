#pragma once

#include <map>
#include <memory>

#include "core/present/driving.h"

namespace covey {

/// The gamepads that are plugged in, through SDL. One may come or go at any time.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    /// As they are now, in the order in which they were plugged in.
    std::vector<Gamepad> poll();

private:
    bool isStarted_;
    std::map<std::int32_t, std::shared_ptr<void>> opened_;  ///< By SDL's id.
};

}  // namespace covey
