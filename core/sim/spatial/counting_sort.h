#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace covey {

class Workers;

/// A stable sort by small whole numbers, in linear time. The number of threads does not change its result.
class CountingSort {
public:
    /// Each key is below 2 to the power of `bits`.
    void sort(std::span<const std::uint32_t> keys, std::uint32_t bits, Workers& workers);

    /// Makes room for this many possible keys, so that no sort allocates it.
    void reserve(std::size_t keyCount) { starts_.reserve(keyCount + 1); }

    /// Positions among the keys, from that of the least key on.
    std::span<const std::uint32_t> order() const { return order_; }
    /// For each possible key and one more, where in the order those with that key begin.
    std::span<const std::uint32_t> starts() const { return starts_; }

private:
    void partition(std::span<const std::uint32_t> keys, std::uint32_t shift, std::size_t chunks, Workers& workers);

    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> starts_;
    // For several threads:
    std::vector<std::uint32_t> partitioned_;
    std::vector<std::uint32_t> counts_;  ///< By chunk, then by bucket.
};

}  // namespace covey
