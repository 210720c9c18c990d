#include "core/sim/spatial/body_grid.h"

#include <algorithm>
#include <bit>

#include "core/base/sort.h"
#include "core/base/workers.h"

namespace covey {

int BodyGrid::rankOf(const Group& group) {
    return 2 * std::ilogb(std::max(group.largestRadius, 1e-6F)) + (group.isUpright ? 1 : 0);
}

BodyGrid::Level& BodyGrid::levelOf(const Group& group) {
    return *std::ranges::lower_bound(std::span(levels_).first(levelCount_), rankOf(group), {}, &Level::rank);
}

void BodyGrid::fit(Level& level) {
    // A cell is from two to four radii wide.
    const bool isUpright = (level.rank & 1) != 0;
    const float scale = std::ldexp(0.25F, -(level.rank - (isUpright ? 1 : 0)) / 2);
    level.scale = {scale, isUpright ? 0 : scale, scale};
    const glm::uvec3 span = level.cellAt(level.bounds.high) - level.cellAt(level.bounds.low);
    for (int axis = 0; axis < 3; ++axis) level.bits[axis] = std::bit_width(span[axis]);
    // A few cells for each body, but a table that folds is wider than any search.
    const auto budget = std::max<std::uint32_t>(std::bit_width(2 * level.count), 12);
    while (level.bits.x + level.bits.y + level.bits.z > budget) {
        const int wider = level.bits.x > level.bits.z ? 0 : 2;
        --level.bits[level.bits.y > level.bits[wider] ? 1 : wider];
    }
    level.byCell.reserve(std::size_t{1} << budget);
    level.cells.resize(level.count);
    level.bodies.resize(level.count);
    level.sorted.resize(level.count);
    if (!isUpright) return;
    level.bounds.low.y = -1e30F;
    level.bounds.high.y = 1e30F;
}

void BodyGrid::sort(std::span<const Group> groups, Workers& workers) {
    levelCount_ = 0;
    for (const Group& group : groups) {
        if (group.count == 0 ||
            std::ranges::count(std::span(levels_).first(levelCount_), rankOf(group), &Level::rank) > 0)
            continue;
        if (levelCount_ == levels_.size()) levels_.emplace_back();
        Level& level = levels_[levelCount_++];
        level.rank = rankOf(group);
        level.count = 0;
        level.largestRadius = 0;
        level.bounds = {Vec3(everywhere), Vec3(-everywhere)};
    }
    const std::span levels = std::span(levels_).first(levelCount_);
    sortRange(levels, {}, &Level::rank);
    const auto forEachGroup = [&](const auto& work) {
        std::size_t first = 0;
        for (const Group& group : groups) {
            if (group.count > 0) work(group, levelOf(group), std::span(bodies_).subspan(first, group.count));
            first += group.count;
        }
    };
    forEachGroup([](const Group& group, Level& level, std::span<const Entry> own) {
        level.count += own.size();
        level.largestRadius = std::max(level.largestRadius, group.largestRadius);
        Aabb bounds = level.bounds;
        for (const Entry& entry : own) bounds = bounds.joined({entry.position, entry.position});
        level.bounds = bounds;
    });
    for (Level& level : levels) fit(level);

    for (Level& level : levels) level.count = 0;
    forEachGroup([&](const Group& /*group*/, Level& level, std::span<const Entry> own) {
        workers.inRanges(own.size(), [&](std::size_t first, std::size_t size) {
            for (std::size_t at = first; at < first + size; ++at) {
                const glm::uvec3 cell = level.cellAt(own[at].position);
                level.cells[level.count + at] = level.rowOf(cell.y, cell.z) + level.folded(cell.x, 0);
                level.bodies[level.count + at] = own[at].body;
            }
        });
        level.count += own.size();
    });
    for (Level& level : levels) {
        level.byCell.sort(level.cells, level.bits.x + level.bits.y + level.bits.z, workers);
        workers.inRanges(level.count, [&](std::size_t first, std::size_t size) {
            for (std::size_t at = first; at < first + size; ++at)
                level.sorted[at] = bodies_[level.bodies[level.byCell.order()[at]]];
        });
    }
}

}  // namespace covey
