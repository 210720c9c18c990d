#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>
#include "core/base/curve.h"

namespace covey {

struct Table;

struct GoalBase {
    std::string id;
    float weight = 1;
    bool muted = false;
};

enum class Neighbors : std::uint8_t { Radius, Nearest, All };
enum class Response : std::uint8_t { Natural, Linear };

inline constexpr int mostNearest = 64;

/// A goal that looks at other agents.
struct FlockingGoal : GoalBase {
    Neighbors neighbors = Neighbors::Radius;
    float radius = 3;
    int count = 7;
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

/// A goal that goes by where a target is.
struct TargetGoal : GoalBase {
    std::string target;
    std::optional<float> range;
};

struct Seek : TargetGoal {
    static const Table& table();
};

struct Flee : TargetGoal {
    static const Table& table();
};

struct Arrive : TargetGoal {
    float stopDistance = 0;
    std::optional<float> speed;
    static const Table& table();
};

struct Navigate : Arrive {
    bool tracks = true;
    static const Table& table();
};

struct Land : GoalBase {
    std::string target;
    Range stay{4, 10};
    Range away{4, 8};
    std::string clip;
    static const Table& table();
};

struct Intercept : TargetGoal {
    float lookAhead = 2;
    static const Table& table();
};

struct Evade : TargetGoal {
    float lookAhead = 1;
    static const Table& table();
};

struct Wander : GoalBase {
    float speed = 2;
    float turnRate = 120;
    static const Table& table();
};

struct TargetSpeed : GoalBase {
    float speed = 2;
    static const Table& table();
};

struct PathGoal : GoalBase {
    std::string path;
    float lookAhead = 0.5F;
};

struct FollowPath : PathGoal {
    bool forward = true;
    static const Table& table();
};

struct StayOnPath : PathGoal {
    static const Table& table();
};

struct AvoidObstacles : GoalBase {
    float lookAhead = 1;
    static const Table& table();
};

struct AvoidAgents : GoalBase {
    float lookAhead = 1.5F;
    std::vector<std::string> among;
    static const Table& table();
};

using Goal = std::variant<Separate, Align, Cohere, Seek, Flee, Arrive, Intercept, Evade, Navigate, Land, Wander,
                          TargetSpeed, FollowPath, StayOnPath, AvoidObstacles, AvoidAgents>;

}  // namespace covey
