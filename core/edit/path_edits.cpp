#include "core/edit/path_edits.h"

#include <algorithm>
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

/// `leastPoints` is how many the edit counts on.
Result<Scene> withPointsChanged(Scene scene, const std::string& id, std::size_t leastPoints,
                                const std::function<void(Value::Array&)>& change) {
    Result<Value> points = fieldValue(scene, id + ".path.points");
    if (!points) return points.problems();
    if (points->items().size() < leastPoints) return Problem{id + ".path.points", "there is no such point"};
    change(points->editItems());
    return withField(std::move(scene), id + ".path.points", *points);
}

}  // namespace

Result<Scene> withPointMoved(Scene scene, const std::string& id, std::size_t point, Vec3 position) {
    return withPointsChanged(std::move(scene), id, point + 1, [&](Value::Array& points) {
        std::ranges::copy(rounded(position).items(), points[point].editItems().begin());
    });
}

Result<Scene> withPointInserted(Scene scene, const std::string& id, std::size_t point, Vec3 position) {
    return withPointsChanged(std::move(scene), id, point, [&](Value::Array& points) {
        points.insert(points.begin() + std::ptrdiff_t(point), rounded(position));
    });
}

Result<Scene> withPointRadius(Scene scene, const std::string& id, std::size_t point, float radius) {
    return withPointsChanged(std::move(scene), id, point + 1, [&](Value::Array& points) {
        if (points[point].items().size() < 4) points[point].editItems().resize(4);
        points[point].editItems()[3] = std::round(std::max(radius, 0.F) * 100.0) / 100;
    });
}

Result<Scene> withPathReversed(Scene scene, const std::string& id) {
    return withPointsChanged(std::move(scene), id, 0, [](Value::Array& points) { std::ranges::reverse(points); });
}

Result<Scene> withPathFollowed(Scene scene, const std::string& id, const std::string& pathId) {
    const Result<Value> goals = fieldValue(scene, id + ".behavior.goals");
    if (!goals) return goals.problems();
    const auto follow =
        std::ranges::find_if(goals->items(), [](const Value& goal) { return goal["type"].text() == "followPath"; });
    const std::string list = id + ".behavior.goals.";
    const bool isNew = follow == goals->items().end();
    const std::string path = list + (isNew ? randomId("followPath") : (*follow)["id"].text() + ".path");
    Value value = pathId;
    if (isNew) value = Value::Object{{"type", "followPath"}, {"path", pathId}};
    const Result<Scene> led = withField(std::move(scene), path, value);
    return led ? withBoundsAround(*led, id, pathId) : led;
}

std::vector<Vec3> midpointsOf(const Path& path) {
    const std::vector<Vec3> line = path.polyline({});
    std::vector<Vec3> midpoints;
    auto from = line.begin();
    for (std::size_t next = 1; line.size() > 1 && next < path.points.size() + (path.closed ? 1 : 0); ++next) {
        const auto to =
            std::min(std::find(from, line.end(), path.points[next % path.points.size()].position), line.end() - 1);
        const std::ptrdiff_t pieces = to - from;
        midpoints.push_back((from[pieces / 2] + from[(pieces + 1) / 2]) / 2.F);
        from = to;
    }
    return midpoints;
}

Vec3 sideAt(const Path& path, std::size_t point) {
    const std::size_t count = path.points.size();
    const std::size_t next = path.closed ? (point + 1) % count : std::min(point + 1, count - 1);
    const std::size_t last = path.closed ? (point + count - 1) % count : std::max<std::size_t>(point, 1) - 1;
    return unitOr(glm::cross(worldUp, path.points[next].position - path.points[last].position), {1, 0, 0});
}

std::vector<Vec3> simplified(std::span<const Vec3> line, float tolerance) {
    if (line.size() < 3) return {line.begin(), line.end()};
    const Vec3 along = line.back() - line.front();
    const auto strayOf = [&](Vec3 point) {
        const float share = glm::dot(point - line.front(), along) / std::max(lengthSquared(along), negligibleSquared);
        return glm::distance(point, line.front() + along * std::clamp(share, 0.F, 1.F));
    };
    const auto furthest = std::ranges::max_element(line, {}, strayOf);
    if (strayOf(*furthest) <= tolerance) return {line.front(), line.back()};
    std::vector<Vec3> points = simplified({line.begin(), furthest + 1}, tolerance);
    points.pop_back();
    for (const Vec3 point : simplified({furthest, line.end()}, tolerance)) points.push_back(point);
    return points;
}

}  // namespace covey
