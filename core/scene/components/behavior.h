#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/components/goals.h"

namespace covey {

enum class Blend : std::uint8_t { Sum, Priority, Direction };
enum class Order : std::uint8_t { Together, InTurn };

struct Behavior {
    Blend blend = Blend::Sum;
    Order order = Order::Together;
    std::vector<Goal> goals;

    static const Table& table();
};

}  // namespace covey
