// Walls, marks and walkers for the tests of this folder. Walkers are the entity "a", and go to "goal".

#pragma once

#include <algorithm>

#include <gmock/gmock.h>

#include "tests/support/trial.h"

namespace covey::test {

inline std::string jsonOf(Vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

inline std::string placedAt(Vec3 position, Vec3 degrees = Vec3(0)) {
    return filled(R"("transform": {"position": %1, "rotation": %2})", jsonOf(position), jsonOf(degrees));
}

inline EntityText blockAt(const std::string& id, Vec3 center, Vec3 size, Vec3 degrees = Vec3(0)) {
    return {id, placedAt(center, degrees) + filled(R"(, "obstacle": {"size": %1})", jsonOf(size))};
}

inline EntityText markAt(Vec3 at) { return {"goal", placedAt(at)}; }

/// Linear keys on the position, as [seconds, position] pairs.
inline EntityText keyed(EntityText entity, const std::vector<std::pair<float, Vec3>>& keys, bool loops = false) {
    std::string list;
    for (const auto& [seconds, position] : keys)
        list += filled(R"(%1[%2, %3, "linear"])", list.empty() ? "" : ", ", seconds, jsonOf(position));
    entity.components += filled(
        R"(, "animation": {"loop": %2, "tracks": [{"field": "transform.position", "keys": [%1]}]})", list, loops);
    return entity;
}

inline constexpr const char* navigating = R"({"id": "go", "type": "navigate", "target": "goal"})";
inline constexpr const char* leavesAtGoal =
    R"(, "stateMachine": {"states": [{"id": "go"}, {"id": "gone", "onEnter": [{"type": "despawn"}]}],
    "transitions": [{"to": "gone", "when": [{"type": "closerThan", "target": "goal", "distance": 1.5}]}]})";

/// Solid, of radius 0.25 m, at 1.4 m/s. `agent` has more of its fields, and `more` has more components, each after a
/// comma.
inline EntityText personAt(Vec3 at, const std::string& more = "", const std::string& goals = navigating,
                           const std::string& agent = "") {
    return {
        "a",
        placedAt(at) +
            filled(R"(, "agent": {"walks": true, "plane": "xz", "solid": true, "maxSpeed": 1.4, "maxAcceleration": 8%3},
        "behavior": {"goals": [%1]}, "appearance": {"shape": "walker"}%2)",
                   goals, more, agent)};
}

inline std::string crowdOf(int count, Vec2 size) {
    return filled(R"(, "spawner": {"count": %1, "size": [%2, 0, %3]})", count, size.x, size.y);
}

/// A room from x = -12 to 0 and from z = -8 to 8. The wall at x = 0 has doors, each given by its middle and its width.
inline std::vector<EntityText> roomWith(const std::vector<Vec2>& doors, std::vector<EntityText> entities) {
    entities.push_back(blockAt("back", {-12.1, 1.25, 0}, {0.2, 2.5, 16.4}));
    entities.push_back(blockAt("left", {-6, 1.25, -8.1}, {12.4, 2.5, 0.2}));
    entities.push_back(blockAt("right", {-6, 1.25, 8.1}, {12.4, 2.5, 0.2}));
    float from = -8;
    for (std::size_t at = 0; at <= doors.size(); ++at) {
        const float to = at < doors.size() ? doors[at].x - doors[at].y / 2 : 8;
        entities.push_back(blockAt(filled("front%1", at), {0, 1.25, (from + to) / 2}, {0.2, 2.5, to - from}));
        from = at < doors.size() ? to + doors[at].y : to;
    }
    return entities;
}

inline float levelDistance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// Runs until any member next hears an answer, which it returns, or the seconds are up.
inline std::string answerOf(Trial& trial, int seconds, const std::function<void()>& afterEach = {}) {
    const std::size_t known = trial.events().size();
    for (std::size_t seen = known; trial.world().time() < seconds;) {
        trial.runTo(trial.tick() + 1, afterEach);
        for (; seen < trial.events().size(); ++seen)
            for (const char* answer : {"arrived", "unreachable"})
                if (trial.events()[seen].text.ends_with(answer)) return answer;
    }
    return "nothing";
}

inline std::string answerIn(const std::vector<EntityText>& entities, int seconds = 60) {
    Trial trial(sceneOf(entities));
    return answerOf(trial, seconds);
}

/// Runs until all have left, or the seconds are up. Returns how many are left.
inline std::size_t leftAfter(Trial& trial, int seconds, const std::function<void()>& afterEach = {}) {
    while (trial.world().agentCount() > 0 && trial.world().time() < seconds) trial.runTo(trial.tick() + 30, afterEach);
    return trial.world().agentCount();
}

}  // namespace covey::test
