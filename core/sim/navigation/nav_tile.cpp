// Builds a tile by clipping convex polygons. There are no voxels, so a door is as wide as it is drawn, and the work
// grows with the number of shapes and not with the area.
//
// 1. The ground is the floor, and every face that is not too steep. Narrow gaps between faces are bridged.
// 2. What is covered by something lower than the body's top is taken out.
// 3. Where no ground carries on within a step's height, there is a rim.
// 4. All outside the fence, or within the body's radius of a wall or a rim, is taken out. Zones split what is left.
// 5. Patches that lie alongside each other, within a step's height, are joined by passages.
//
// It uses only arithmetic and square roots, which give the same bits on every platform.

#include "core/sim/navigation/nav_tile.h"

#include <algorithm>
#include <set>

#include "core/base/math/trig.h"
#include "core/base/sort.h"
#include "core/sim/navigation/tile_shapes.h"

namespace covey {
namespace {

/// A hole that reaches less than this share of the radius into a patch is passed over, since it would only leave
/// slivers. Holes are that much larger to make up for it.
constexpr double shallowestHole = 0.003;

struct TooIntricate : std::exception {};

/// Counts the pairs of shapes that are compared, and gives up on a tile after about half a second's worth. It counts,
/// and does not time, so that every machine gives up on the same tiles.
class Effort {
public:
    std::vector<std::size_t> spendOn(std::vector<std::size_t> items) {
        spend(items.size());
        return items;
    }
    void spend(std::size_t pairs) {
        constexpr std::size_t mostPairs = 3'000'000;
        spent_ += pairs;
        if (spent_ > mostPairs) throw TooIntricate();
    }

private:
    std::size_t spent_ = 0;
};

/// Some polygons with their heights, among which those alongside an edge are found.
class GroundIndex {
public:
    GroundIndex(const NavMeasures& measures, Effort& effort) : measures_(measures), effort_(&effort) {}

    /// The outline must stay where it is.
    void add(const Polygon& outline, const HeightPlane& plane) { items_.push_back({&outline, plane}); }
    void finish() {
        tree_.build(items_.size(),
                    [&](std::size_t item) { return boxOf(Rect::around(*items_[item].outline), {items_[item].plane}); });
    }

    /// Calls `visit(item, stretch)` for each polygon that lies `offset` outside an edge, within a step of its plane.
    template <class Visit>
    void forEachAlongside(const NavTile::Rim& edge, double offset, const Visit& visit) const {
        const double slack = NavTile::tolerance * measures_.radius / 4;
        const double climb = measures_.step + 4 * slack * (1 + 2 * measures_.steepest);
        const Point shift = outwardOf(edge.from, edge.to) * offset;
        const std::array line{edge.from + shift, edge.to + shift};
        const Rect reach = Rect::around(line).grown(offset + slack);
        for (const std::size_t item : effort_->spendOn(itemsIn(tree_, boxOf(reach, {edge.ground, -climb, climb})))) {
            Stretch stretch = partInside(*items_[item].outline, line[0], line[1], slack);
            const double first = items_[item].plane.at(line[0]) - edge.ground.at(line[0]);
            const double second = items_[item].plane.at(line[1]) - edge.ground.at(line[1]);
            stretch.keepWithin(climb, first, second);
            if (!stretch.isEmpty()) visit(item, stretch);
        }
    }

    /// Parts an edge into the pieces that have ground `offset` outside them, and those that have none.
    void partBy(const NavTile::Rim& edge, double offset, std::vector<NavTile::Rim>* with,
                std::vector<NavTile::Rim>& without) const {
        std::vector<Stretch> stretches{{1, 1}};
        forEachAlongside(edge, offset, [&](std::size_t /*item*/, Stretch stretch) { stretches.push_back(stretch); });
        sortRange(stretches, {}, [](Stretch stretch) { return std::pair(stretch.from, stretch.to); });
        const double shortest = NavTile::tolerance * measures_.radius / glm::distance(edge.from, edge.to);
        const auto keep = [&](double from, double to, std::vector<NavTile::Rim>* list) {
            if (list && to - from > shortest)
                list->push_back({glm::mix(edge.from, edge.to, from), glm::mix(edge.from, edge.to, to), edge.ground});
        };
        Stretch run{0, 0};
        for (const Stretch& stretch : stretches) {
            if (stretch.from > run.to + shortest) {
                keep(run.from, run.to, with);
                keep(run.to, stretch.from, &without);
                run = stretch;
            }
            run.to = std::max(run.to, stretch.to);
        }
        keep(run.from, run.to, with);
    }

private:
    struct Item {
        const Polygon* outline;
        HeightPlane plane;
    };

    NavMeasures measures_;
    Effort* effort_;
    std::vector<Item> items_;
    BoxTree tree_;
};

class TileBuilder {
public:
    TileBuilder(const NavMeasures& measures, const Rect& square, TileGeometry geometry)
        : measures_(measures),
          square_(square),
          area_(square.grown(NavTile::marginFor(measures))),
          tolerance_(NavTile::tolerance * measures.radius),
          margin_(measures.radius * (1 + shallowestHole)),
          shapes_(std::move(geometry.solids), std::move(geometry.triangles), measures.radius),
          zones_(std::move(geometry.zones)) {
        std::ranges::stable_sort(zones_, std::greater(), &NavZone::cost);
    }

    NavTile build() {
        try {
            takeSteps();
            return std::move(tile_);
        } catch (const TooIntricate&) {
            return {.hasFailed = true};
        }
    }

private:
    void takeSteps() {
        addSurface(area_.outline(), {{}, measures_.level}, std::nullopt);
        if (measures_.walks()) {
            addFaces();
            takeOutCovers(0);
            bridgeGaps();
            for (std::size_t surface = 1; surface < surfaces_.size(); ++surface) takeOutCovers(surface);
            takeOutOverlaps();
            findRims();
        }
        for (const Surface& surface : surfaces_) addPatches(surface);
        for (std::size_t rim = 0; rim < rims_.size(); ++rim)
            if (isRimUsed_[rim]) tile_.rims.push_back(rims_[rim]);
        joinPatches();
    }

    /// The first is the floor.
    struct Surface {
        Polygon outline;
        Rect bounds;
        HeightPlane plane;
        std::optional<std::size_t> shape;  ///< Whose face it is.
        Region open;                       ///< What is left of it.
        std::vector<Polygon> walled;       ///< Parts that are left in it only until its walls are taken out.
    };

    bool subtract(Region& region, const Polygon& hole, double depth, Region* taken = nullptr) {
        effort_.spend(4 + region.pieces().size() / 16);
        return region.subtract(hole, depth, taken);
    }

    Region emptyRegion() const { return Region(tolerance_ / 8); }

    void addSurface(const Polygon& outline, const HeightPlane& plane, std::optional<std::size_t> shape) {
        Region open = emptyRegion();
        open.add(clippedTo(outline, area_));
        if (open.pieces().empty()) return;
        const Region::Piece whole = open.pieces()[0];
        surfaces_.push_back({whole.outline, whole.bounds, plane, shape, std::move(open)});
    }

    void addFaces() {
        for (std::size_t shape = 0; shape < shapes_.count(); ++shape)
            for (const TileShapes::Face& face : shapes_.groundOf(shape, measures_.steepest))
                addSurface(face.outline, face.plane, shape);
    }

    /// On a slope it begins higher, or the ground at the slope's foot would be in it.
    Slab wallsOver(const HeightPlane& plane) const {
        const double rise = measures_.radius * glm::length(plane.slope);
        return {plane, measures_.waist + rise, measures_.top + rise};
    }

    /// Whether taking a solid out as a wall also takes out this part of a surface, and leaves no rim to find.
    bool isWithinWall(std::size_t shape, const Polygon& part, const HeightPlane& plane) const {
        if (!shapes_.isSolid(shape)) return false;
        const Polygon wall = shapes_.expandedFootprint(shape, wallsOver(plane), shallowestHole * measures_.radius);
        return !wall.empty() && std::ranges::all_of(part, [&](Point at) { return nearestIn(wall, at) == at; });
    }

    void takeOutCovers(std::size_t index) {
        Surface& surface = surfaces_[index];
        // The floor is there only where there is nothing below it either.
        const Slab above{surface.plane, index == 0 ? -1e30 : tolerance_, measures_.top};
        for (const std::size_t shape : effort_.spendOn(shapes_.near(surface.bounds, above))) {
            if (surface.open.pieces().empty()) return;
            Polygon cover = shape == surface.shape ? Polygon() : shapes_.facetedFootprint(shape, above);
            if (!tidy(cover, tolerance_ / 8)) continue;
            if (isWithinWall(shape, cover, surface.plane))
                surface.walled.push_back(std::move(cover));
            else
                subtract(surface.open, cover, tolerance_ / 4);
        }
    }

    void bridgeGaps() {
        GroundIndex ground(measures_, effort_);
        for (const Region::Piece& piece : surfaces_[0].open.pieces()) ground.add(piece.outline, surfaces_[0].plane);
        std::vector<NavTile::Rim> edges;
        for (const Surface& surface : std::span(surfaces_).subspan(1)) ground.add(surface.outline, surface.plane);
        ground.finish();
        // It looks less far than `joinPatches` does, so that no gap is too narrow to bridge and too wide to join.
        for (const Surface& surface : std::span(surfaces_).subspan(1))
            forEachEdge(surface.outline, [&](Point from, Point to) {
                ground.partBy({from, to, surface.plane}, 0.375 * tolerance_, nullptr, edges);
            });

        std::vector<TileShapes::Face> bridges;
        for (const double share : {0.25, 0.5, 1.0}) {
            const double width = share * NavTile::widestGap * measures_.radius;
            std::vector<NavTile::Rim> bridged;
            for (const NavTile::Rim& edge : std::exchange(edges, {})) ground.partBy(edge, width, &bridged, edges);
            for (const auto& [from, to, plane] : bridged) {
                // It is a little longer than its edge, to close the middle where gaps cross.
                const Point out = outwardOf(from, to) * width;
                const Point along(-out.y, out.x);
                bridges.push_back({{from - along + out, to + along + out, to + along, from - along}, plane});
            }
        }
        firstBridge_ = surfaces_.size();
        for (const TileShapes::Face& bridge : bridges) addSurface(bridge.outline, bridge.plane, std::nullopt);
    }

    /// Of surfaces that overlap, the higher is kept or, of two in one plane, the earlier. This settles what
    /// `takeOutCovers` leaves: bridges, and faces that are level with each other.
    void takeOutOverlaps() {
        BoxTree tree;
        tree.build(surfaces_.size(),
                   [&](std::size_t at) { return boxOf(surfaces_[at].bounds, {surfaces_[at].plane}); });
        for (std::size_t index = 0; index < surfaces_.size(); ++index) {
            Surface& surface = surfaces_[index];
            for (const std::size_t at :
                 effort_.spendOn(itemsIn(tree, boxOf(surface.bounds, {surface.plane, -tolerance_, measures_.top})))) {
                const bool isBridge = at >= firstBridge_;
                if (at == index || at == 0 || (index == 0 && !isBridge) || surface.open.pieces().empty()) continue;
                // The floor gives way to a bridge at any depth, as it does to a shape.
                const double lead = index == 0 ? measures_.top : (double(index) - double(at)) * 1e-5 * tolerance_;
                const double highest = isBridge ? measures_.top : 2 * tolerance_;
                const auto heightAt = [&](Point point) {
                    return surfaces_[at].plane.at(point) - surface.plane.at(point);
                };
                Polygon cover = clipped(surfaces_[at].outline, [&](Point point) { return heightAt(point) + lead; });
                cover = clipped(cover, [&](Point point) { return highest - heightAt(point); });
                if (tidy(cover, tolerance_ / 8)) subtract(surface.open, cover, tolerance_ / 4);
            }
        }
    }

    void addRimsOf(const Surface& surface, const GroundIndex& ground) {
        const Rect reach = square_.grown(margin_ * (1 + expansionError));
        std::vector<NavTile::Rim> rims;
        for (const Region::Piece& piece : surface.open.pieces()) {
            // The bottom of a crack that is too narrow to bridge has none.
            if (Polygon outline = piece.outline; !tidy(outline, 0.65 * tolerance_)) continue;
            forEachEdge(piece.outline, [&](Point from, Point to) {
                if (reach.overlaps(Rect::around(std::array{from, to})))
                    ground.partBy({from, to, surface.plane}, tolerance_, nullptr, rims);
            });
        }
        // Nor has the ground inside a wall. One under the third step of a stair would close the first.
        GroundIndex walled(measures_, effort_);
        for (const Polygon& part : surface.walled) walled.add(part, surface.plane);
        walled.finish();
        std::vector<NavTile::Rim> reversed;
        for (const auto& [from, to, plane] : rims) walled.partBy({to, from, plane}, tolerance_ / 2, nullptr, reversed);
        for (const auto& [to, from, plane] : reversed) rims_.push_back({from, to, plane});
    }

    void findRims() {
        GroundIndex ground(measures_, effort_);
        for (const Surface& surface : surfaces_)
            for (const Region::Piece& piece : surface.open.pieces()) ground.add(piece.outline, surface.plane);
        ground.finish();
        for (const Surface& surface : surfaces_) addRimsOf(surface, ground);
        std::ranges::stable_sort(rims_, {}, [](const NavTile::Rim& rim) { return -lengthSquared(rim.to - rim.from); });
        isRimUsed_.assign(rims_.size(), false);
        rimTree_.build(rims_.size(), [&](std::size_t at) {
            return boxOf(Rect::around(std::array{rims_[at].from, rims_[at].to}), {rims_[at].ground});
        });
    }

    void takeOutWallsAndRims(const Surface& surface, Region& region) {
        const double depth = shallowestHole * measures_.radius;
        const Rect reach = surface.bounds.grown(margin_);
        const Slab walls = wallsOver(surface.plane);
        for (const std::size_t shape : effort_.spendOn(shapes_.near(reach, walls))) {
            if (region.pieces().empty()) return;
            if (const Polygon wall = shapes_.expandedFootprint(shape, walls, margin_); !wall.empty())
                subtract(region, wall, depth);
        }
        const double climb = measures_.step + tolerance_;
        for (const std::size_t at : itemsIn(rimTree_, boxOf(reach, {surface.plane, -climb, climb}))) {
            const auto& [from, to, ground] = rims_[at];
            const double first = ground.at(from) - surface.plane.at(from);
            const double second = ground.at(to) - surface.plane.at(to);
            Stretch level;
            level.keepWithin(climb, first, second);
            if (level.isEmpty() || region.pieces().empty()) continue;
            const std::array part{glm::mix(from, to, level.from), glm::mix(from, to, level.to)};
            if (subtract(region, expanded(part, 0, margin_), depth)) isRimUsed_[at] = true;
        }
    }

    void addPatches(const Surface& surface) {
        Region region = emptyRegion();
        for (const Region::Piece& piece : surface.open.pieces())
            region.add(withinFence(clippedTo(piece.outline, square_), measures_.fence));
        takeOutWallsAndRims(surface, region);
        const auto keep = [&](const Region& part, double cost) {
            for (const auto& [outline, bounds] : part.pieces())
                tile_.patches.push_back({outline, bounds, surface.plane, cost});
        };
        for (const NavZone& zone : zones_) {
            Polygon hull;
            const double rounding =
                addFootprint(zone.form, {surface.plane, -0.1 * measures_.radius, measures_.top}, hull);
            if (hull.empty()) continue;
            Region inside = emptyRegion();
            if (!subtract(region, expanded(hull, rounding, margin_), shallowestHole * measures_.radius, &inside))
                continue;
            if (zone.cost < everywhere) {
                keep(inside, zone.cost);
                continue;
            }
            forEachEdge(expanded(hull, rounding, rounding > 0 ? 0.03 * margin_ : tolerance_),
                        [&](Point from, Point to) {
                            if (glm::distance(from, to) > tolerance_) tile_.rims.push_back({to, from, surface.plane});
                        });
        }
        keep(region, 1);
    }

    /// Nothing unless the edge lies on a side of the square.
    std::optional<std::size_t> sideOf(Point from, Point to) const {
        for (std::size_t side = 0; side < 4; ++side) {
            const int axis = int(side / 2);
            const double level = (side % 2 == 0 ? square_.low : square_.high)[axis];
            if (std::max(std::abs(from[axis] - level), std::abs(to[axis] - level)) <= tolerance_ / 2) return side;
        }
        return std::nullopt;
    }

    void joinPatches() {
        GroundIndex ground(measures_, effort_);
        for (const NavTile::Patch& patch : tile_.patches) ground.add(patch.outline, patch.ground);
        ground.finish();
        std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
        for (std::uint32_t patch = 0; patch < tile_.patches.size(); ++patch) {
            forEachEdge(tile_.patches[patch].outline, [&](Point from, Point to) {
                if (const std::optional<std::size_t> side = sideOf(from, to)) {
                    const int along = 1 - int(*side / 2);
                    tile_.borders.at(*side).push_back(
                        {patch, std::min(from[along], to[along]), std::max(from[along], to[along])});
                    return;
                }
                const auto join = [&](std::uint32_t other, Stretch stretch) {
                    // Two patches can meet along edges that are all but in line, so only the reverse is left out.
                    if ((stretch.to - stretch.from) * glm::distance(from, to) < 4 * tolerance_ ||
                        joined.contains({other, patch}))
                        return;
                    joined.insert({patch, other});
                    tile_.passages.push_back(
                        {patch, other, glm::mix(from, to, stretch.from), glm::mix(from, to, stretch.to)});
                };
                ground.forEachAlongside({from, to, tile_.patches[patch].ground}, tolerance_ / 2, join);
            });
        }
    }

    NavMeasures measures_;
    Rect square_;
    Rect area_;  ///< The square with its margin.
    double tolerance_;
    double margin_;  ///< That is kept from walls and rims.
    TileShapes shapes_;
    std::vector<NavZone> zones_;  ///< The dearest first.
    std::vector<Surface> surfaces_;
    std::size_t firstBridge_ = 0;
    std::vector<NavTile::Rim> rims_;
    std::vector<bool> isRimUsed_;  ///< Whether it has taken anything out. The rest are within walls.
    BoxTree rimTree_;
    Effort effort_;
    NavTile tile_;
};

}  // namespace

Polygon withinFence(Polygon polygon, const NavFence& fence) {
    if (fence.shape == NavFence::Shape::None) return polygon;
    const Point center = pointOf(fence.center);
    const Point half = pointOf(fence.half);
    polygon = clippedTo(polygon, {center - half, center + half});
    // An ellipse's tangents, which lie at most 0.5% outside it.
    constexpr int sides = 32;
    for (int side = 0; fence.shape == NavFence::Shape::Ellipse && side < sides; ++side) {
        const SinCos angle = sinCosDegrees(360.0 * side / sides);
        const Point out = Point(angle.cos, angle.sin) / half;
        const auto room = [&](Point point) { return 1 - glm::dot(point - center, out); };
        if (side % (sides / 4) != 0 && std::ranges::any_of(polygon, [&](Point point) { return room(point) < 0; }))
            polygon = clipped(polygon, room);
    }
    return polygon;
}

NavTile buildTile(const NavMeasures& measures, const Rect& square, TileGeometry geometry) {
    return TileBuilder(measures, square, std::move(geometry)).build();
}

}  // namespace covey
