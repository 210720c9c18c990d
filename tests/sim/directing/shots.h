#pragma once

#include <sstream>

#include <gmock/gmock.h>

#include "core/io/export/csv/csv.h"
#include "tests/support/caches.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

/// The rows of the table of agents, from tick 0 to the scene's end, that hold `part`.
inline std::vector<std::string> csvOf(const LoadedScene& scene, std::string_view part = "",
                                      std::optional<double> fps = {}) {
    std::vector<std::string> rows;
    Presenter presenter;
    Runner runner(scene);
    bake(runner, {0, scene.resolved->settings.lastTick(), 1, fps}, [&](const Frame& frame, double time) {
        std::istringstream lines(csvRows(CsvTable::Agents, presenter, frame, time));
        for (std::string line; std::getline(lines, line);)
            if (line.find(part) != std::string::npos) rows.push_back(line);
        return true;
    });
    return rows;
}

/// Names the first row that differs, where a matcher would print them all.
inline testing::AssertionResult areSameRows(const std::vector<std::string>& one,
                                            const std::vector<std::string>& other) {
    const auto [left, right] = std::ranges::mismatch(one, other);
    if (one.empty()) return testing::AssertionFailure() << "there are no rows";
    if (left == one.end() && right == other.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << (left == one.end() ? "no row" : *left) << "\nis not\n"
                                       << (right == other.end() ? "no row" : *right);
}

/// The components of birds that flock, with any `more`, each of which begins with a comma.
inline std::string birdsOf(int count, const std::string& more = "", const std::string& moreGoals = "") {
    return filled(
        R"("transform": {"position": [0, 16, 16]}, "spawner": {"shape": "sphere", "count": %1, "size": [12, 8, 10], "speed": 6},
        "agent": {"radius": 0.2, "minSpeed": 4, "maxSpeed": 10, "maxAcceleration": 14, "sizeVariation": 0.2},
        "appearance": {"shape": "bird", "colorVariation": 0.1},
        "behavior": {"goals": [{"id": "apart", "type": "separate", "radius": 1.5, "weight": 1.5}, {"id": "along", "type": "align", "radius": 4},
            {"id": "together", "type": "cohere", "radius": 5, "weight": 0.7}, {"id": "roam", "type": "wander", "weight": 0.3}%3]}%2)",
        count, more, moreGoals);
}

}  // namespace covey::test
