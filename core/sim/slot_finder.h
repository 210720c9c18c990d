#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "core/base/sort.h"

namespace covey {

/// Finds members' slots by their indexes, for as long as their flock does not change.
class SlotFinder {
public:
    /// `indexes` go by slot.
    explicit SlotFinder(std::span<const std::uint32_t> indexes = {}) { assign(indexes); }
    /// The same, in the memory that it has.
    void assign(std::span<const std::uint32_t> indexes) {
        slots_.clear();
        sparse_.clear();
        if (indexes.empty()) return;
        const auto [lowest, highest] = std::ranges::minmax(indexes);
        lowest_ = lowest;
        if (highest - lowest < mostEntriesPerMember * indexes.size()) {
            slots_.assign(std::size_t{highest - lowest} + 1, noSlot);
            for (std::uint32_t slot = 0; slot < indexes.size(); ++slot) slots_[indexes[slot] - lowest] = slot;
            return;
        }
        for (std::uint32_t slot = 0; slot < indexes.size(); ++slot) sparse_.push_back({indexes[slot], slot});
        sortRange(sparse_, {}, &Entry::index);
    }

    std::optional<std::size_t> find(std::uint32_t index) const {
        if (const auto at = std::ranges::lower_bound(sparse_, index, {}, &Entry::index);
            at != sparse_.end() && at->index == index)
            return at->slot;
        if (index < lowest_ || index - lowest_ >= slots_.size() || slots_[index - lowest_] == noSlot)
            return std::nullopt;
        return slots_[index - lowest_];
    }

    /// The slots of all, in the order of their indexes.
    std::vector<std::uint32_t> inOrder() const {
        std::vector<std::uint32_t> ordered;
        std::ranges::remove_copy(slots_, std::back_inserter(ordered), noSlot);
        std::ranges::transform(sparse_, std::back_inserter(ordered), &Entry::slot);
        return ordered;
    }

private:
    struct Entry {
        std::uint32_t index;
        std::uint32_t slot;
    };

    static constexpr std::uint32_t noSlot = std::numeric_limits<std::uint32_t>::max();
    /// One old member among many births would otherwise keep the table growing.
    static constexpr std::size_t mostEntriesPerMember = 32;

    // Only one of the two lists is in use.
    std::uint32_t lowest_ = 0;
    std::vector<std::uint32_t> slots_;  ///< From the lowest index to the highest.
    std::vector<Entry> sparse_;         ///< Sorted by index.
};

}  // namespace covey
