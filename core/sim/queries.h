// What a game asks of a World between ticks: who is near, what a ray meets, and which way leads somewhere.

#pragma once

#include <map>

#include "core/geometry/box_tree.h"
#include "core/sim/world.h"

namespace covey {

class SolidsInPlace;

/// It keeps what it builds for one question for the next. The World must outlive it, unchanged. Members are where the
/// simulation has them, without their layers.
class Queries {
public:
    struct Hit {
        enum class Kind : std::uint8_t { Member, Obstacle, Ground };

        Kind kind = Kind::Member;
        MemberId id;  ///< An obstacle has the index of the member that it rides on, or 0. The ground has none.
        float distance = 0;
        Vec3 position{0};
        Vec3 normal{0};  ///< Of what a ray meets: a unit vector, outward.
    };
    struct Path {
        struct Corner {
            Vec3 position{0};
            std::optional<LinkKind> link;  ///< That leads to it from the corner before.
        };

        std::vector<Corner> corners;  ///< On the ground, from the first after the start.
        bool reaches = false;         ///< Otherwise it ends as near as it can get.
    };

    explicit Queries(const World& world);
    ~Queries();
    Queries(const Queries&) = delete;
    Queries& operator=(const Queries&) = delete;

    /// The members of these entities whose centers are within the radius, the nearest first.
    std::vector<Hit> within(Vec3 center, float radius, std::span<const EntityIndex> among);
    /// The first obstacle, ground or member of these entities on the way. A body is a ball or, if it walks, an upright
    /// capsule. What the ray starts in does not stop it.
    std::optional<Hit> castRay(Vec3 from, Vec3 to, std::span<const EntityIndex> among);
    /// For the largest member that the entity can have. Nothing unless it walks, or keeps to a plane.
    std::optional<Path> findPath(EntityIndex entity, Vec3 from, Vec3 to) const;

private:
    /// A flock is scanned until so many questions have been asked that a tree pays.
    struct Search {
        std::size_t questions = 0;
        BoxTree tree;
    };

    /// Calls `visit(slot)` for at least those members for whose box `mayHold(box)`.
    template <class MayHold, class Visit>
    void forCandidates(EntityIndex entity, const MayHold& mayHold, const Visit& visit);

    const WorldState* world_;
    std::map<EntityIndex, Search> searches_;
    std::unique_ptr<SolidsInPlace> solids_;  ///< Null until a ray needs them.
};

}  // namespace covey
