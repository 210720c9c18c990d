#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace covey {

/// Its memory begins at the start of a cache line, so that a SIMD load from there on touches one line and not two.
template <class T>
struct AlignedAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.
    static constexpr std::align_val_t alignment{64};

    AlignedAllocator() = default;
    template <class Other>
    AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace covey
