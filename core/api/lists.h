// How the C interface writes into its caller's structs.

#pragma once

#include <algorithm>
#include <cstring>

#include "core/api/boundary.h"

namespace covey {

inline void requireSize(std::size_t size) {
    if (size == 0) throw CallError(COVEY_ERROR_ARGUMENT, "size: expected the size of the struct, but found 0");
}

/// The caller's struct may be from an older or a newer header.
template <class Item>
void copyOut(const Item& item, void* to, std::size_t size) {
    std::memcpy(to, &item, std::min(size, sizeof item));
    if (size > sizeof item) std::memset(static_cast<std::byte*>(to) + sizeof item, 0, size - sizeof item);
}

/// The caller's array.
template <class Item>
class ListOut {
public:
    ListOut(Item* items, std::size_t size, std::size_t capacity, std::size_t* count)
        : items_(capacity > 0 ? required(items, "items") : items),
          size_(size),
          capacity_(capacity),
          count_(required(count, "count")) {
        if (capacity > 0) requireSize(size);
    }

    /// `make` gives the item at a position, and is asked only for those that fit.
    template <class Make>
    void fill(std::size_t count, const Make& make) const {
        for (std::size_t at = 0; at < std::min(count, capacity_); ++at)
            copyOut<Item>(make(at), static_cast<std::byte*>(items_) + at * size_, size_);
        *count_ = count;
    }
    void fillWithNone() const { *count_ = 0; }

private:
    void* items_;
    std::size_t size_;
    std::size_t capacity_;
    std::size_t* count_;
};

/// Column by column.
inline void copyMatrix(const AffineTransform& placement, std::span<float, 16> to) {
    const auto& [x, y, z, origin] = placement;
    std::ranges::copy(
        std::array{x.x, x.y, x.z, 0.F, y.x, y.y, y.z, 0.F, z.x, z.y, z.z, 0.F, origin.x, origin.y, origin.z, 1.F},
        to.begin());
}

}  // namespace covey
