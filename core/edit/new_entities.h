#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/math/vec.h"
#include "core/scene/scene.h"

namespace covey {

struct View;

inline constexpr float newPathRadius = 3;
inline constexpr Vec3 newObstacleSize{4, 12, 4};

/// The stem and a random ending, such as "birds-k3f9", so that two people who add to one scene pick different ids.
std::string randomId(std::string_view stem);
/// What a new id takes from a name, or from an id without the random ending that it may have.
std::string idStemOf(std::string_view name);

/// Gives ids and names that a scene lacks, and none twice.
class NameGiver {
public:
    explicit NameGiver(const Scene& scene);

    std::string idLike(std::string_view name);
    /// The name itself if it is free, and otherwise with a number.
    std::string nameLike(std::string_view name);

private:
    std::unordered_set<std::string> ids_;
    std::unordered_set<std::string> names_;
    std::unordered_map<std::string, int> lastNumbers_;
};

/// A position or size as the editor writes it: to a centimeter, which keeps files readable.
Value rounded(Vec3 vector);

// What the editor's tools add. Each has an id and a name that `scene` lacks, and works as it is.

Entity newEntity(const Scene& scene, std::string_view name, Value components);
Entity newAgent(const Scene& scene, Vec3 position);
Entity newFlock(const Scene& scene, Vec3 position);
/// One that starts from points, and has none yet.
Entity newPaintedFlock(const Scene& scene, Vec3 position);
Entity newEmitter(const Scene& scene, Vec3 position);
/// A block that stands on this point.
Entity newObstacle(const Scene& scene, Vec3 foot);
/// `points` are in the world.
Entity newPath(const Scene& scene, const std::vector<Vec3>& points, bool isClosed);
Entity newLight(const Scene& scene, Vec3 position);
/// One that sees what `view` does.
Entity newCamera(const Scene& scene, const View& view);

}  // namespace covey
