// How a navigation mesh grows: splitting the quadtree, fetching tiles, and joining them to their neighbors.

#include "core/sim/navigation/nav_mesh.h"

#include <algorithm>

#include "core/assets/asset_store.h"
#include "core/base/hash.h"

namespace covey {
namespace {

/// A square is split if it is wider than `width`, in radii of the body, and has more than `shapes` in or about it.
struct SplitRule {
    double width;
    std::size_t shapes;
};
constexpr SplitRule crowdedSquare{16, 24};
constexpr SplitRule denseSquare{4, 256};
/// One that is wider than this, in radii, is split if any corner of a shape is in or about it. So portals are short
/// wherever routes bend.
constexpr double widestWithCorner = 128;

Aabb columnOver(const Rect& rect, const NavMeasures& measures) {
    const double reach = measures.walks() ? 1e30 : measures.radius;
    return measures.swapped(rect.column(measures.level - reach, measures.level + reach));
}

ConvexSolid inMeshSpace(const ConvexSolid& solid, const NavMeasures& measures) {
    const auto& [x, y, z, origin] = solid.frame;
    return {solid.shape, {measures.swapped(x), measures.swapped(y), measures.swapped(z), measures.swapped(origin)}};
}

}  // namespace

std::shared_ptr<const NavMesh> NavMesh::of(AssetStore& assets, std::shared_ptr<const NavGeometry> geometry,
                                           const NavMeasures& measures) {
    const std::uint64_t key = Hash().add(geometry->key).add(measures).value();
    return assets.derived<NavMesh>(key, 4, [&] { return std::make_shared<const NavMesh>(assets, geometry, measures); });
}

NavMesh::NavMesh(AssetStore& assets, std::shared_ptr<const NavGeometry> geometry, const NavMeasures& measures)
    : assets_(&assets), geometry_(std::move(geometry)), measures_(measures) {
    // The origin is a third of the way across, so that no tile's side runs through it, where walls often do.
    const double width = measures.radius * 0x1p32;
    root_.square = {Point(-width / 3), Point(width * 2 / 3)};
}

std::optional<Vec3> NavMesh::failure() const {
    const std::lock_guard lock(building_);
    return failure_;
}

bool NavMesh::needsSplitting(const Rect& square) const {
    const double width = (square.high.x - square.low.x) / measures_.radius * 0.999;
    // Looking a little beyond it keeps neighbors from differing much in size.
    const Rect about = square.grown(width * measures_.radius / 8);
    const Aabb column = columnOver(about, measures_);
    const std::size_t most = width > crowdedSquare.width ? crowdedSquare.shapes : denseSquare.shapes;
    std::size_t count = 0;
    const auto isCorner = [&](Vec3 corner) {
        return width > widestWithCorner && about.distanceTo(pointOf(measures_.swapped(corner))) == 0;
    };
    const auto splitsFor = [&](const ConvexSolid& solid) {
        return ++count > most || std::ranges::any_of(Polytope::of(solid.shape).corners,
                                                     [&](Vec3 corner) { return isCorner(solid.frame.point(corner)); });
    };
    const auto splitsForZone = [&](const NavZone& zone) {
        return zone.form.bounds().overlaps(column) && splitsFor(zone.form);
    };
    const auto splitsForObstacle = [&](const PlacedObstacle& obstacle) {
        if (!obstacle.blocksRoutes) return false;
        if (!obstacle.mesh) return splitsFor(obstacle.form);
        return obstacle.mesh->anyTriangle(column, [&](const Triangle& one) {
            return ++count > most || isCorner(one.a) || isCorner(one.b) || isCorner(one.c);
        });
    };
    return width > denseSquare.width && (geometry_->obstacles.any(column, splitsForObstacle) ||
                                         std::ranges::any_of(geometry_->volumes, splitsForZone) ||
                                         std::ranges::any_of(geometry_->blockers, splitsForZone));
}

std::shared_ptr<const NavTile> NavMesh::tileOf(const Rect& square) const {
    const Aabb column = columnOver(square.grown(NavTile::marginFor(measures_)), measures_);
    std::uint64_t obstacles = 0;
    geometry_->obstacles.forEach(column, [&](const PlacedObstacle& obstacle) { obstacles += obstacle.key(); });
    // Flocks with other bounds, and bounds that move, share the tiles that no fence cuts.
    NavMeasures measures = measures_;
    const Polygon outline = square.outline();
    if (std::ranges::is_permutation(withinFence(outline, measures.fence), outline)) measures.fence = {};
    Hash key;
    key.add(measures).add(square).add(obstacles);
    TileGeometry own;
    for (const std::vector<NavZone>* zones : {&geometry_->volumes, &geometry_->blockers}) {
        for (const NavZone& zone : *zones) {
            if (!zone.form.bounds().overlaps(column)) continue;
            own.zones.push_back({inMeshSpace(zone.form, measures_), zone.cost});
            key.add(zone.form.shape).add(zone.form.frame).add(zone.cost);
        }
    }
    const auto addTriangle = [&](const Triangle& one) {
        own.triangles.push_back({measures_.swapped(one.a), measures_.swapped(one.b), measures_.swapped(one.c)});
        return false;
    };
    return assets_->derived<NavTile>(key.value(), 4096, [&] {
        geometry_->obstacles.forEach(column, [&](const PlacedObstacle& obstacle) {
            if (!obstacle.blocksRoutes) return;
            if (obstacle.mesh)
                obstacle.mesh->anyTriangle(column, addTriangle);
            else
                own.solids.push_back(inMeshSpace(obstacle.form, measures_));
        });
        return std::make_shared<const NavTile>(buildTile(measures, square, std::move(own)));
    });
}

void NavMesh::expand(Node& node) const {
    const std::lock_guard lock(building_);
    if (node.isExpanded) return;
    const auto [low, high] = node.square;
    const Point middle = (low + high) / 2.0;
    if (needsSplitting(node.square)) {
        node.children = std::make_unique<std::array<Node, 4>>();
        (*node.children)[0].square = {low, middle};
        (*node.children)[1].square = {{middle.x, low.y}, {high.x, middle.y}};
        (*node.children)[2].square = {{low.x, middle.y}, {middle.x, high.y}};
        (*node.children)[3].square = {middle, high};
    } else {
        node.tile = tileOf(node.square);
        if (node.tile->hasFailed && !failure_) failure_ = measures_.swapped(atHeight(middle, measures_.level));
        node.cells.reserve(node.tile->patches.size());
        for (const NavTile::Patch& patch : node.tile->patches) node.cells.push_back({&patch, &node});
    }
    node.isExpanded.store(true, std::memory_order_release);
}

void NavMesh::addPortal(Portal portal) const {
    portal.id = std::uint32_t(portals_.size());
    const Portal* added = &portals_.emplace_back(portal);
    portal.cells[0]->leaf->reaching.push_back(added);
    if (portal.cells[1]->leaf != portal.cells[0]->leaf) portal.cells[1]->leaf->reaching.push_back(added);
}

void NavMesh::addLinks() const {
    for (const NavLink& link : geometry_->links) {
        const auto footOf = [&](Vec3 end) {
            const std::optional<Spot> spot = nearest(end, 0.5);
            return spot && glm::distance(spot->point, pointOf(end)) < 4 * measures_.radius &&
                           std::abs(spot->height() - end.y) < measures_.top
                       ? spot
                       : std::nullopt;
        };
        const std::optional<Spot> from = footOf(link.from);
        const std::optional<Spot> to = footOf(link.to);
        if (from && to && from->cell != to->cell) addPortal({{from->cell, to->cell}, from->point, to->point, &link});
    }
}

void NavMesh::joinAcross(Node& low, Node& high, std::size_t axis) const {
    const double level = low.square.high[int(axis)];
    const auto pointAt = [&](double along) { return axis == 0 ? Point(level, along) : Point(along, level); };
    const double climb = measures_.step + tolerance();
    for (const NavTile::Border& one : low.tile->borders.at(2 * axis + 1)) {
        for (const NavTile::Border& other : high.tile->borders.at(2 * axis)) {
            const double least = std::max(one.from, other.from);
            const double most = std::min(one.to, other.to);
            if (most <= least) continue;
            const std::array<const Cell*, 2> cells{&low.cells[one.patch], &high.cells[other.patch]};
            const Point from = pointAt(axis == 0 ? least : most);
            const Point to = pointAt(axis == 0 ? most : least);
            const auto riseAt = [&](Point at) {
                return cells[1]->patch->ground.at(at) - cells[0]->patch->ground.at(at);
            };
            Stretch open;
            open.keepWithin(climb, riseAt(from), riseAt(to));
            if ((open.to - open.from) * (most - least) >= tolerance())
                addPortal({cells, glm::mix(from, to, open.from), glm::mix(from, to, open.to)});
        }
    }
}

void NavMesh::join(Node& leaf) const {
    const std::lock_guard lock(building_);
    if (leaf.isJoined) return;
    if (!std::exchange(hasLinks_, true) && measures_.walks()) addLinks();
    for (const auto& [inside, outside, from, to] : leaf.tile->passages)
        addPortal({{&leaf.cells[inside], &leaf.cells[outside]}, from, to});
    for (std::size_t side = 0; side < 4; ++side) {
        const int axis = int(side / 2);
        const bool isHigh = side % 2 == 1;
        Rect beside = leaf.square.grown(-tolerance());
        beside.low[axis] = beside.high[axis] =
            isHigh ? leaf.square.high[axis] + tolerance() : leaf.square.low[axis] - tolerance();
        if (leaf.tile->borders.at(side).empty() || !root_.square.overlaps(beside)) continue;
        // A neighbor that is joined has made the portals between the two.
        forEachLeaf(root_, beside, [&](Node& other) {
            if (!other.isJoined) joinAcross(isHigh ? leaf : other, isHigh ? other : leaf, side / 2);
        });
    }

    sortPortals(leaf);
    leaf.isJoined.store(true, std::memory_order_release);
}

void NavMesh::sortPortals(Node& leaf) {
    // The order in which they were made depends on which neighbors were joined first.
    const auto placeOf = [](const Portal* portal) {
        const auto heightOf = [&](std::size_t end) { return portal->cells.at(end)->patch->ground.at(portal->from); };
        return std::tuple(portal->from.x, portal->from.y, portal->to.x, portal->to.y, heightOf(0), heightOf(1));
    };
    std::vector<std::pair<const Cell*, const Portal*>> ends;
    for (const Portal* portal : std::exchange(leaf.reaching, {}))
        for (const Cell* cell : portal->cells)
            if (cell->leaf == &leaf) ends.emplace_back(cell, portal);
    std::ranges::stable_sort(ends, [&](const auto& one, const auto& other) {
        return one.first != other.first ? one.first < other.first : placeOf(one.second) < placeOf(other.second);
    });
    leaf.byCell.reserve(ends.size());
    for (const auto& [cell, portal] : ends) {
        std::span<const Portal* const>& own = leaf.cells[std::size_t(cell - leaf.cells.data())].portals;
        leaf.byCell.push_back(portal);
        own = std::span(leaf.byCell).last(own.size() + 1);
    }
}

}  // namespace covey
