#pragma once

#include <stdexcept>

#include <fmt/format.h>

#include "core/assets/model.h"

namespace covey {

/// What is wrong with a file. It does not leave the reader.
struct GltfFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The index, if the list has such an item.
template <class List>
std::size_t checkedIndex(int index, const List& list, std::string_view what) {
    if (index < 0 || index >= std::ssize(list))
        throw GltfFault(fmt::format("an index is out of range: it names {} {}, and has {}", what, index, list.size()));
    return std::size_t(index);
}

/// Counts what a file unpacks to. Compression, and accessors that are used many times over, would otherwise let a small
/// file fill the memory.
class UnpackBudget {
public:
    /// Call it before the memory is taken, where the size is known by then.
    void spend(double bytes) {
        spent_ += bytes;
        if (spent_ > double(mostModelBytes))
            throw GltfFault(fmt::format("unpacked, it is past the limit of {} MiB", mostModelBytes >> 20U));
    }

private:
    double spent_ = 0;
};

}  // namespace covey
