#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace covey {

/// Finds members' slots by their indexes, for as long as their flock does not change.
class SlotFinder {
public:
    /// `indexes` go by slot.
    explicit SlotFinder(std::span<const std::uint32_t> indexes = {}) { assign(indexes); }
    /// The same, in the memory that it has.
    void assign(std::span<const std::uint32_t> indexes) {
        slots_.clear();
        if (indexes.empty()) return;
        const auto [lowest, highest] = std::ranges::minmax(indexes);
        lowest_ = lowest;
        slots_.assign(std::size_t{highest - lowest} + 1, noSlot);
        for (std::uint32_t slot = 0; slot < indexes.size(); ++slot) slots_[indexes[slot] - lowest] = slot;
    }

    std::optional<std::size_t> find(std::uint32_t index) const {
        if (index < lowest_ || index - lowest_ >= slots_.size() || slots_[index - lowest_] == noSlot)
            return std::nullopt;
        return slots_[index - lowest_];
    }

    /// The slots of all, in the order of their indexes.
    std::vector<std::uint32_t> inOrder() const {
        std::vector<std::uint32_t> slots;
        std::ranges::remove_copy(slots_, std::back_inserter(slots), noSlot);
        return slots;
    }

private:
    static constexpr std::uint32_t noSlot = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t lowest_ = 0;
    std::vector<std::uint32_t> slots_;  ///< From the lowest index to the highest.
};

}  // namespace covey
