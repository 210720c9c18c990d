// Contacts for what lies between a cloth's vertices. The point of a triangle that is nearest to a convex shape gets a
// contact, which shares its push among the corners by their barycentric coordinates (Bridson, Fedkiw and Anderson,
// 2002), and the plane between the two is kept as a last defense. A mesh is taken one triangle at a time, nearest
// first, until the planes hide all of it that is in reach. A triangle that already cuts an obstacle is left to its
// vertices.

#include "core/sim/cloth/triangle_contacts.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "core/geometry/separation.h"

namespace covey {
namespace {

// In thicknesses of the cloth: how far edges and faces stay from an obstacle, and how far its separating planes do.
// The first is less than the vertices', so that they alone carry a cloth on an obstacle that curves gently.
constexpr float faceGap = 0.5F;
constexpr float planeGap = 0.125F;
/// Normals whose cosine is above this face the same way.
constexpr float aligned = 0.98F;
/// For one triangle and one mesh.
constexpr std::size_t mostPlanes = 6;

/// The space where dot(normal, point) is at most `level`.
struct HalfSpace {
    Vec3 normal{0};
    float level = 0;
};

// The most that dot(normal, point) is for any point of a shape.

float extentOf(const ConvexSolid& solid, Vec3 normal) {
    return float(glm::dot(supportOf(solid, normal), glm::dvec3(normal)));
}

float extentOf(const Triangle& triangle, Vec3 normal) {
    return std::max({glm::dot(triangle.a, normal), glm::dot(triangle.b, normal), glm::dot(triangle.c, normal)});
}

float extentOf(const Aabb& box, Vec3 normal) {
    return glm::dot(glm::max(box.low * normal, box.high * normal), Vec3(1));
}

/// One triangle of cloth against one obstacle.
class TrianglePair {
public:
    /// `corners` are among those of the square at `cell`, as a contact counts them.
    TrianglePair(ClothGrid& grid, std::size_t cell, std::array<int, 3> corners,
                 std::span<const PosedObstacle* const> owners, const PosedObstacle& obstacle, float reach,
                 TriangleContacts& found)
        : grid_(&grid),
          cell_(cell),
          corners_(corners),
          obstacle_(&obstacle),
          reach_(reach),
          thickness_(grid.constants.thickness()),
          found_(&found) {
        for (std::size_t at = 0; at < 3; ++at) {
            const std::size_t own = cells_.at(at) = grid.cornerOf(cell, corners.at(at));
            points_.at(at) = grid[ClothGrid::Start][own];
            normals_.at(at) = owners[own] == &obstacle ? grid[ClothGrid::Surface][own] : Vec3(0);
        }
    }

    void findContacts() {
        hideBehindVertices();
        if (const std::optional<PlacedMesh>& mesh = obstacle_->source().mesh) {
            while (hiddenCount_ < mostPlanes) {
                const auto nearest = nearestOf(mesh->tree());
                if (!nearest || nearest->first.distance == 0) return;
                keepFrom(nearest->second, nearest->first);
            }
        } else if (!isHidden(obstacle_->form())) {
            const std::optional<Separation> gap = separationOf(points_, obstacle_->form(), reach_);
            if (gap && gap->distance > 0) keepFrom(obstacle_->form(), *gap);
        }
    }

private:
    float lowestAlong(Vec3 normal) const {
        return std::min({glm::dot(points_[0], normal), glm::dot(points_[1], normal), glm::dot(points_[2], normal)});
    }

    template <class Shape>
    bool isHidden(const Shape& shape) const {
        return std::ranges::any_of(std::span(hidden_).first(hiddenCount_), [&](const HalfSpace& space) {
            return extentOf(shape, space.normal) <= space.level;
        });
    }

    /// The obstacle is behind `space`, and the plane lies `margin` in front of that.
    void addPlane(const HalfSpace& space, float margin, float speed) {
        hidden_.at(hiddenCount_++) = {space.normal, space.level + margin / 2};
        found_->planes.push_back({cells_, space.normal, space.level + margin + speed * grid_->constants.span(), speed});
    }

    /// Where the planes of the three vertices agree, what lies well behind them needs no search and no contact.
    void hideBehindVertices() {
        const Vec3 normal = unitOr(normals_[0] + normals_[1] + normals_[2], Vec3(0));
        float level = everywhere;
        float speed = everywhere;
        for (std::size_t at = 0; at < 3; ++at) {
            if (glm::dot(normals_.at(at), normal) < aligned) return;
            const float slack = std::max(-grid_->column(ClothGrid::SurfaceLevel)[cells_.at(at)], 0.F);
            level = std::min(level, glm::dot(points_.at(at), normal) - slack);
            speed = std::min(speed, glm::dot((*grid_)[ClothGrid::SurfaceVelocity][cells_.at(at)], normal));
        }
        addPlane({normal, level - (faceGap + planeGap / 2) * thickness_}, planeGap * thickness_, speed);
    }

    /// Of the mesh's triangles that are in reach and not hidden. No result depends on the order within the tree.
    std::optional<std::pair<Separation, Triangle>> nearestOf(const TriangleTree& tree) const {
        const AffineTransform& placement = obstacle_->meshPlacement();
        const Aabb own = Aabb::around(points_[0], points_[1]).joined({points_[2], points_[2]});
        std::optional<std::pair<Separation, Triangle>> best;
        float limit = reach_;
        // A shape is no nearer than it is along any one direction: to either side of the cloth, or to the best so far.
        const Vec3 face = unitOr(glm::cross(points_[1] - points_[0], points_[2] - points_[0]), worldUp);
        std::array<HalfSpace, 3> sides{{{face, lowestAlong(face)}, {-face, lowestAlong(-face)}, {}}};
        const auto leastDistanceTo = [&](const auto& shape) {
            float least = 0;
            for (const auto& [normal, level] : sides) least = std::max(least, level - extentOf(shape, normal));
            return least;
        };
        const auto rankOf = [](float distance, const Triangle& piece) {
            const Vec3 sum = piece.a + piece.b + piece.c;
            return std::tuple(distance, sum.x, sum.y, sum.z);
        };
        const auto distanceTo = [&](const Aabb& local) {
            const Aabb box = local.placed(placement);
            const Vec3 apart = glm::max(glm::max(box.low - own.high, own.low - box.high), Vec3(0));
            if (lengthSquared(apart) >= limit * limit || isHidden(box)) return everywhere;
            return std::max(glm::length(apart), leastDistanceTo(box));
        };
        tree.walk(distanceTo, limit, [&](const Triangle& local) {
            const Triangle piece{placement.point(local.a), placement.point(local.b), placement.point(local.c)};
            if (isHidden(piece) || leastDistanceTo(piece) >= limit) return;
            const std::optional<Separation> gap = separationOf(points_, piece, limit);
            if (!gap || (best && rankOf(gap->distance, piece) >= rankOf(best->first.distance, best->second))) return;
            best = {*gap, piece};
            sides[2] = {gap->normal, lowestAlong(gap->normal)};
            // With room for rounding, so that all that tie are seen.
            limit = std::min(gap->distance * 1.001F + 1e-6F * (1 + glm::length(points_[0])), reach_);
        });
        return best;
    }

    template <class Shape>
    void keepFrom(const Shape& shape, const Separation& gap) {
        addPlane({gap.normal, extentOf(shape, gap.normal)}, std::min(planeGap * thickness_, gap.distance),
                 glm::dot(velocityUnder(gap), gap.normal));
        addContact(gap);
        // A line that lies across the triangle holds it at two edges, and one contact would let it rock.
        for (int at = 0; at < 3; ++at) {
            if (gap.weights[at] == 0) continue;
            const int from = (at + 1) % 3;
            const int to = (at + 2) % 3;
            std::optional<Separation> edge = separationOf(std::array{points_.at(from), points_.at(to)}, shape, reach_);
            if (!edge || edge->distance == 0) continue;
            const Vec3 along = std::exchange(edge->weights, Vec3(0));
            edge->weights[from] = along[0];
            edge->weights[to] = along[1];
            addContact(*edge);
        }
    }

    Vec3 velocityUnder(const Separation& gap) const {
        const Vec3 point = points_[0] * gap.weights[0] + points_[1] * gap.weights[1] + points_[2] * gap.weights[2];
        return obstacle_->velocityAt(point - gap.normal * gap.distance);
    }

    void addContact(const Separation& gap) {
        // One that is too near is eased out over several rounds, or its springs would fling it.
        ClothContact contact{.normal = gap.normal,
                             .level = std::min(faceGap * thickness_ - gap.distance, planeGap * thickness_),
                             .velocity = velocityUnder(gap),
                             .cell = std::int32_t(cell_)};
        bool isHeldByVertices = true;
        for (int at = 0; at < 3; ++at) {
            contact.weights[corners_.at(at)] = gap.weights[at];
            contact.shares[corners_.at(at)] = gap.weights[at] * grid_->column(ClothGrid::Free)[cells_.at(at)];
            isHeldByVertices =
                isHeldByVertices && (gap.weights[at] == 0 || glm::dot(normals_.at(at), gap.normal) > aligned);
        }
        // Next to a pin, the free corners would be levered far for a little gain.
        const float mobility = glm::dot(contact.shares, contact.shares);
        if (isHeldByVertices || mobility < 0.05F) return;
        contact.shares /= mobility;
        found_->contacts.push_back(contact);
    }

    ClothGrid* grid_;
    std::size_t cell_;
    std::array<int, 3> corners_;
    const PosedObstacle* obstacle_;
    float reach_;
    float thickness_;
    TriangleContacts* found_;
    std::array<std::size_t, 3> cells_{};
    std::array<Vec3, 3> points_{};
    std::array<Vec3, 3> normals_{};  ///< Of the vertices' own planes, where those stand for this obstacle. Otherwise 0.
    std::array<HalfSpace, mostPlanes> hidden_{};
    std::size_t hiddenCount_ = 0;
};

}  // namespace

void TriangleContacts::addSquare(ClothGrid& grid, std::size_t cell, std::span<const PosedObstacle* const> owners,
                                 const PosedObstacle& obstacle, float reach) {
    // As `trianglesOfGrid` cuts it.
    for (const std::array<int, 3>& corners : {std::array{0, 2, 3}, {0, 3, 1}})
        TrianglePair(grid, cell, corners, owners, obstacle, reach, *this).findContacts();
}

}  // namespace covey
