#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace covey {

struct Table;

struct GoalBase {
    std::string id;
    float weight = 1;
};

enum class Neighbors : std::uint8_t { Radius, All };
enum class Response : std::uint8_t { Natural, Linear };

/// A goal that looks at other agents.
struct FlockingGoal : GoalBase {
    Neighbors neighbors = Neighbors::Radius;
    float radius = 3;
    float viewAngle = 360;
    std::vector<std::string> among;
    Response response = Response::Natural;
};

struct Separate : FlockingGoal {
    Separate() { radius = 1; }
    static const Table& table();
};

struct Align : FlockingGoal {
    static const Table& table();
};

struct Cohere : FlockingGoal {
    static const Table& table();
};

struct Seek : GoalBase {
    std::string target;

    static const Table& table();
};

struct FollowPath : GoalBase {
    std::string path;
    float lookAhead = 0.5F;
    bool forward = true;

    static const Table& table();
};

using Goal = std::variant<Separate, Align, Cohere, Seek, FollowPath>;

}  // namespace covey
