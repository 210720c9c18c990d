#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <cstdint>
#include "core/base/placement.h"

namespace covey {

class Workers;

/// The most floats in a SIMD register. A load may start at any member, and reads finite values past the last.
inline constexpr std::size_t maxLanes = 16;

/// Three columns of floats, seen as vectors.
template <class Float>
struct Vectors {
    Float* x = nullptr;
    Float* y = nullptr;
    Float* z = nullptr;

    Vec3 operator[](std::size_t slot) const { return {x[slot], y[slot], z[slot]}; }
    void set(std::size_t slot, Vec3 v) const {
        x[slot] = v.x;
        y[slot] = v.y;
        z[slot] = v.z;
    }
    Vectors from(std::size_t slot) const { return {x + slot, y + slot, z + slot}; }
    operator Vectors<const float>() const { return {x, y, z}; }
};

using ConstVectors = Vectors<const float>;

/// The state of some agents, a packed column for each number. A slot is a row, and is not a member's index.
class Members {
public:
    /// The first of three columns. `Heading` and `Up` are unit vectors, square to each other; `Heading` is the
    /// direction of the velocity, or the last that it had.
    enum Quantity : unsigned char { Position = 0, Velocity = 3, Heading = 6, Up = 9 };
    /// Columns from this one on are the `memories` of the FlockPlan.
    static constexpr std::size_t firstMemory = 12;

    /// Keeps the values that it has, unless the number of columns changes. New slots hold finite numbers.
    void reshape(std::size_t count, std::size_t columns);
    /// Takes the members of `from`, in the order of their slots in `sources`.
    void gather(const Members& from, std::span<const std::uint32_t> sources, Workers& workers);

    std::size_t count() const { return count_; }
    std::size_t columns() const { return columns_; }
    std::span<float> column(std::size_t which) { return {values_.data() + which * stride_, count_}; }
    std::span<const float> column(std::size_t which) const { return {values_.data() + which * stride_, count_}; }

    Vectors<float> operator[](Quantity first) {
        return {column(first).data(), column(first + 1).data(), column(first + 2).data()};
    }
    ConstVectors operator[](Quantity first) const {
        return {column(first).data(), column(first + 1).data(), column(first + 2).data()};
    }
    Placement placement(std::size_t slot) const {
        return Placement::facing((*this)[Position][slot], (*this)[Heading][slot], (*this)[Up][slot]);
    }

private:
    std::size_t count_ = 0;
    std::size_t columns_ = 0;
    std::size_t stride_ = 0;
    std::vector<float> values_;
};

}  // namespace covey
