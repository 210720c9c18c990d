#pragma once

#include <cstdint>
#include <vector>

#include "core/schema/fields/item.h"

namespace covey {

/// The fields that every goal has. Each kind, in core/sim/goals, adds its own.
struct GoalBase {
    std::string id;
    std::string name;
    float weight = 1;
    bool muted = false;
    /// Not a field. A kind that only turns the body sets it, and so also works on an agent that keys move.
    bool onlyTurns = false;
};

/// One of each kind, with its defaults. The build writes this function from the list of modules.
std::vector<Item<GoalBase>> goalKinds();

/// The most neighbors that a goal can heed by their rank.
inline constexpr int mostNearest = 64;

enum class Blend : std::uint8_t { Sum, Priority, Direction };
enum class Order : std::uint8_t { Together, InTurn };

struct Behavior {
    Blend blend = Blend::Sum;
    Order order = Order::Together;
    std::vector<Item<GoalBase>> goals;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
