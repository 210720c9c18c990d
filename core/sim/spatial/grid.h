#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/simd_level.h"
#include "core/sim/members/members.h"
#include "core/sim/spatial/counting_sort.h"

namespace covey {

class Workers;

/// Sorts agents by cell, so that neighbors lie together in memory.
///
/// The cells cover the bulk of the agents, and space beyond them folds back onto them. So the table never has more than
/// a few cells an agent, and a stray agent only shares a cell with some that the distance test then rejects.
class Grid {
public:
    /// Cells are this much shorter along x, the axis on which they are contiguous.
    static constexpr std::uint32_t slices = 4;

    /// Slots from `begin` up to `end`.
    struct Run {
        std::uint32_t begin;
        std::uint32_t end;
    };
    /// Nine rows, each in two parts where it folds.
    using Runs = std::array<Run, 18>;

    /// Fills `sorted` with `members` in cell order, keeping their order within a cell.
    void sort(const Members& members, float cellSize, Members& sorted, Workers& workers,
              SimdLevel simd = SimdLevel::Scalar);
    /// For each sorted slot, the one that it came from.
    std::span<const std::uint32_t> sources() const { return sort_.order(); }
    std::uint32_t cellOfSlot(std::size_t sorted) const { return cells_[sources()[sorted]]; }

    void cellsOf(ConstVectors positions, std::span<std::uint32_t> cells, SimdLevel simd = SimdLevel::Scalar) const;
    bool inSameRow(std::uint32_t cell, std::uint32_t other) const { return (cell ^ other) >> bits_[0] == 0; }

    /// The slots of all within `radius`, at most the cell size, of the cells from `first` to `last` of one row.
    /// Any two slots come in the same order whatever the cells, which makes sums the same at every SIMD width.
    std::span<const Run> runsNear(std::uint32_t first, std::uint32_t last, float radius, Runs& runs) const;

    std::size_t cellCount() const { return std::size_t{1} << (bits_[0] + bits_[1] + bits_[2]); }

private:
    void fit(const Members& members, float cellSize);

    std::array<double, 3> scale_{};   ///< Cells in a meter.
    std::array<double, 3> origin_{};  ///< In cells.
    std::array<std::uint32_t, 3> bits_{};
    std::vector<std::uint32_t> cells_;  ///< By slot, before the sort.
    CountingSort sort_;
};

}  // namespace covey
