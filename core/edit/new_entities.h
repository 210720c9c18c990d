#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/math/vec.h"
#include "core/edit/walkers/walker_scale.h"
#include "core/scene/components/link.h"
#include "core/scene/scene.h"

namespace covey {

struct View;

/// The sizes of what the tools add, in meters. The defaults suit birds.
struct NewSizes {
    float pathRadius = 3;
    Vec3 obstacle{4, 12, 4};
    Vec3 volume{12};

    static NewSizes among(const std::optional<WalkerScale>& walkers);
};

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
/// To a tenth of a millimeter, for boxes that must meet.
Value roundedFinely(Vec3 vector);

Entity asChildOf(const Entity& entity, const std::string& parent);

// What the editor's tools add. Each has an id and a name that `scene` lacks, and works as it is.

Entity newEntity(const Scene& scene, std::string_view name, Value components);
Entity newAgent(const Scene& scene, Vec3 position);
/// One that stands on this point.
Entity newWalker(const Scene& scene, Vec3 foot, const WalkerScale& scale);
Entity newFlock(const Scene& scene, Vec3 position);
/// One that starts from points, and has none yet.
Entity newPaintedFlock(const Scene& scene, Vec3 position);
/// The same, of walkers.
Entity newPaintedCrowd(const Scene& scene, Vec3 foot, const WalkerScale& scale);
Entity newEmitter(const Scene& scene, Vec3 position);
// These two are boxes that stand on the point.
Entity newObstacle(const Scene& scene, Vec3 foot, const NewSizes& sizes = {});
Entity newVolume(const Scene& scene, Vec3 foot, const NewSizes& sizes = {});
/// A ladder if the end is far above the start, a drop if it is far below, and otherwise a jump.
Link linkBetween(Vec3 start, Vec3 end, const WalkerScale& scale);
Entity newLink(const Scene& scene, Vec3 start, const Link& link);
/// `points` are in the world.
Entity newPath(const Scene& scene, const std::vector<Vec3>& points, bool isClosed, const NewSizes& sizes = {});
Entity newLight(const Scene& scene, Vec3 position);
/// One that sees what `view` does.
Entity newCamera(const Scene& scene, const View& view);

}  // namespace covey
