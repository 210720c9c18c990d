#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math/aabb.h"
#include "core/sim/spatial/counting_sort.h"

namespace covey {

class Workers;

/// A hierarchical grid of bodies, with a level for each doubling of their radius. So a giant costs the small nothing.
///
/// Cells are fixed in the world, and those beyond a level's table fold back onto it. The bodies that are near a point
/// are therefore met in the same order whatever others there are far away.
class BodyGrid {
public:
    struct Entry {
        Vec3 position{0};
        float radius = 0;
        std::uint32_t body = 0;  ///< Its position in `bodies`.
    };
    /// Bodies that follow each other in the list, and are of about one size.
    struct Group {
        std::size_t count = 0;
        float largestRadius = 0;
        bool isUpright = false;  ///< Whether they are found at any height, as befits walkers, which are not balls.
    };

    /// Groups with one rank share a level, and larger bodies have a higher one.
    static int rankOf(const Group& group);

    /// Fill these, in the order of the groups, and then sort.
    std::vector<Entry>& bodies() { return bodies_; }
    std::span<const Entry> bodies() const { return bodies_; }
    void sort(std::span<const Group> groups, Workers& workers);

    /// Calls `visit(entry, rank)` for each body of `leastRank` or above that may be within `radii` of its own radii of
    /// the box, until that returns false.
    template <class Visit>
    void search(const Aabb& box, float radii, int leastRank, const Visit& visit) const {
        for (const Level& level : std::span(levels_).first(levelCount_))
            if (level.rank >= leastRank && !search(level, box.grown(radii * level.largestRadius), visit)) return;
    }

private:
    struct Level {
        int rank = 0;
        float largestRadius = 0;
        std::size_t count = 0;
        Aabb bounds;
        Vec3 scale{0};  ///< Cells in a meter.
        glm::uvec3 bits{0};
        // Before the sort: the cell of each of its bodies, and which that is.
        std::vector<std::uint32_t> cells;
        std::vector<std::uint32_t> bodies;
        CountingSort byCell;
        std::vector<Entry> sorted;

        /// The offset keeps it positive, so that truncating rounds down.
        glm::uvec3 cellAt(Vec3 point) const { return glm::dvec3(glm::clamp(point * scale, -1e9F, 1e9F)) + 0x1p30; }
        std::uint32_t folded(std::uint32_t coordinate, int axis) const { return coordinate & ((1U << bits[axis]) - 1); }
        std::uint32_t rowOf(std::uint32_t y, std::uint32_t z) const {
            return (folded(y, 1) << bits.z | folded(z, 2)) << bits.x;
        }
    };

    template <class Visit>
    static bool search(const Level& level, const Aabb& box, const Visit& visit) {
        if (!box.overlaps(level.bounds)) return true;
        const glm::uvec3 low = level.cellAt(glm::max(box.low, level.bounds.low));
        const glm::uvec3 high =
            glm::min(level.cellAt(glm::min(box.high, level.bounds.high)), low + (glm::uvec3(1) << level.bits) - 1U);
        const std::uint32_t first = level.folded(low.x, 0);
        const std::uint32_t last = level.folded(high.x, 0);
        const auto visitCells = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t at = level.byCell.starts()[begin], stop = level.byCell.starts()[end]; at < stop; ++at)
                if (!visit(level.sorted[at], level.rank)) return false;
            return true;
        };
        for (std::uint32_t y = low.y; y <= high.y; ++y) {
            for (std::uint32_t z = low.z; z <= high.z; ++z) {
                const std::uint32_t row = level.rowOf(y, z);
                if (!visitCells(row + first, row + (first <= last ? last + 1 : 1U << level.bits.x))) return false;
                if (first > last && !visitCells(row, row + last + 1)) return false;
            }
        }
        return true;
    }

    Level& levelOf(const Group& group);
    static void fit(Level& level);

    std::vector<Entry> bodies_;
    std::vector<Level> levels_;  ///< Beyond `levelCount_` they only keep their memory.
    std::size_t levelCount_ = 0;
};

}  // namespace covey
