#include "core/edit/walkers/density_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/edit/walkers/walker_scale.h"
#include "core/present/draw_list.h"

namespace covey {
namespace {

/// The shares of the nodes at -1, 0, 1 and 2, for a point that is `t` of the way from 0 to 1. They sum to 1.
std::array<float, 4> splineShares(float t) {
    const auto outer = [](float u) { return u * u * u / 6; };
    const auto inner = [](float u) { return 2.F / 3 - u * u * (1 - u / 2); };
    return {outer(1 - t), inner(t), inner(1 - t), outer(t)};
}

/// A grid without bounds, in which each place has a node for each level.
class LevelGrid {
public:
    struct Node {
        glm::ivec2 place{0};
        float walkers = 0;
        float height = 0;        ///< Their mean.
        std::uint32_t next = 0;  ///< The one on another level at this place, or 0.
    };

    /// Feet that are further apart in height than this are on different levels.
    explicit LevelGrid(float levelGap) : levelGap_(levelGap) {}

    void add(glm::ivec2 place, float height, float share) {
        std::uint32_t found = find(place, height);
        if (found == 0) {
            found = std::uint32_t(nodes_.size());
            nodes_.push_back({place, 0, height, std::exchange(firstAt(place), found)});
        }
        Node& node = nodes_[found];
        node.walkers += share;
        if (node.walkers > 0) node.height += (height - node.height) * share / node.walkers;
    }

    /// A position in `nodes`, or 0 if there is none on that level.
    std::uint32_t find(glm::ivec2 place, float height) {
        std::uint32_t at = firstAt(place);
        while (at != 0 && std::abs(nodes_[at].height - height) > levelGap_) at = nodes_[at].next;
        return at;
    }

    /// The first stands for none.
    const std::vector<Node>& nodes() const { return nodes_; }

private:
    static constexpr int tileBits = 4;
    static constexpr int tileMask = (1 << tileBits) - 1;
    using Tile = std::array<std::uint32_t, std::size_t{1} << (2 * tileBits)>;

    std::uint32_t& firstAt(glm::ivec2 place) {
        const std::uint64_t key =
            std::uint64_t(std::uint32_t(place.x >> tileBits)) << 32 | std::uint32_t(place.y >> tileBits);
        // A place is nearly always in the tile of the last, which spares the hash.
        if (!lastTile_ || key != lastKey_) lastTile_ = &tiles_[key];
        lastKey_ = key;
        return (*lastTile_)[(place.y & tileMask) << tileBits | (place.x & tileMask)];
    }

    float levelGap_;
    std::vector<Node> nodes_{1};
    std::unordered_map<std::uint64_t, Tile> tiles_;
    std::uint64_t lastKey_ = 0;
    Tile* lastTile_ = nullptr;
};

void spreadWalker(Vec3 feet, float cellSize, LevelGrid& grid) {
    const Vec2 at = Vec2(feet.x, feet.z) / cellSize;
    // Further out, a place would not fit an int.
    if (!(std::abs(at.x) + std::abs(at.y) < 1e9F)) return;
    const Vec2 node = glm::floor(at);
    const std::array<float, 4> columns = splineShares(at.x - node.x);
    const std::array<float, 4> rows = splineShares(at.y - node.y);
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 4; ++column)
            grid.add(glm::ivec2(node) + glm::ivec2(column - 1, row - 1), feet.y, columns[column] * rows[row]);
}

/// The cell that has this node as its first corner, if the other three are on its level.
std::optional<DensityMap::Cell> cellFrom(const LevelGrid::Node& first, float cellSize, LevelGrid& grid) {
    DensityMap::Cell cell{Vec2(first.place) * cellSize};
    for (int corner = 0; corner < 4; ++corner) {
        const std::uint32_t found = grid.find(first.place + glm::ivec2(corner % 2, corner / 2), first.height);
        if (found == 0) return std::nullopt;
        cell.heights[corner] = grid.nodes()[found].height;
        cell.densities[corner] = grid.nodes()[found].walkers / (cellSize * cellSize);
    }
    return cell;
}

}  // namespace

DensityMap DensityMap::of(const DrawList& list, const std::vector<bool>& hidden) {
    const std::optional<WalkerScale> scale = WalkerScale::of(list);
    if (!scale) return {};
    DensityMap map{scale->scaled(0.75F)};
    LevelGrid grid(0.7F * scale->height);
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const Components& has = *list.entity(index).components;
        const InstanceSet* members = isOnFoot(has) ? list.membersOf(index) : nullptr;
        if (!members || (index < hidden.size() && hidden[index])) continue;
        const float radius = has.agent.value_or(Agent{}).radius;
        for (const Instance& member : members->instances)
            if (!member.isHidden)
                spreadWalker(member.pose.origin - worldUp * (radius * member.size), map.cellSize, grid);
    }
    map.cells.reserve(grid.nodes().size());
    for (std::size_t node = 1; node < grid.nodes().size(); ++node) {
        map.highest = std::max(map.highest, grid.nodes()[node].walkers / (map.cellSize * map.cellSize));
        if (const std::optional<Cell> cell = cellFrom(grid.nodes()[node], map.cellSize, grid))
            map.cells.push_back(*cell);
    }
    return map;
}

}  // namespace covey
