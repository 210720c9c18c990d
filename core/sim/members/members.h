#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/aligned_vector.h"
#include "core/base/math/vectors.h"
#include "core/sim/members/attributes.h"

namespace covey {

class Hash;
class Workers;

/// The state of some agents, as a structure of arrays: a packed column for each number of their motion, and one for
/// each attribute. A slot is a row, and is not a member's index.
///
/// A SIMD load from a column of floats may start at any slot. Past the last, it reads values that are not to be used.
class Members {
public:
    /// The first of three columns. `Heading` and `Up` are unit vectors, square to each other; `Heading` is the
    /// direction of the velocity, or the last that it had. `Remainder` is there only after `addRemainders`.
    enum Quantity : unsigned char { Position = 0, Velocity = 3, Heading = 6, Up = 9, Remainder = 12 };
    static constexpr std::size_t usualColumns = 12;

    /// The layout must outlive it. With none it has no attributes.
    explicit Members(const AttributeLayout* layout = nullptr, std::size_t columns = usualColumns)
        : layout_(layout), columns_(columns) {}

    /// Keeps the values that it has. New slots hold finite numbers.
    void resize(std::size_t count);
    /// Takes the members of `from`, which has the same columns, in the order of their slots in `sources`.
    void gather(const Members& from, std::span<const std::uint32_t> sources, Workers& workers);
    /// Moves the last member to this slot, in place of the one that is there.
    void remove(std::size_t slot);

    /// For a new member: its attributes, and its remainder.
    void resetAttributes(std::size_t slot);
    void resetAllAttributes();
    /// From a slot of others, which have the same attributes.
    void copyMember(std::size_t slot, const Members& from, std::size_t fromSlot);
    /// For members that have gone far from the origin; see compensation.h.
    void addRemainders();
    bool hasRemainders() const { return columns_ > Remainder; }
    /// Begins a tick for some slots: copies their attributes from `before`, or resets those that last one tick.
    void carryAttributes(const Members& before, std::size_t first, std::size_t count);
    /// The same members, with the attributes of an edited flock.
    Members migrated(const AttributeLayout& layout, const Migration& migration) const;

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

    template <class T>
    std::span<T> operator[](Column<T> column) {
        return {reinterpret_cast<T*>(attributes_.data() + column.offset * stride_), count_};
    }
    template <class T>
    std::span<const T> operator[](Column<T> column) const {
        return {reinterpret_cast<const T*>(attributes_.data() + column.offset * stride_), count_};
    }
    Vectors<float> operator[](const VectorColumn& column) {
        return {(*this)[column.x].data(), (*this)[column.y].data(), (*this)[column.z].data()};
    }

    /// The values of one of its attributes, slot by slot.
    std::span<std::byte> bytesOf(const Attribute& attribute) {
        return {valueOf(attribute, 0), count_ * attribute.size()};
    }
    std::span<const std::byte> bytesOf(const Attribute& attribute) const {
        return {valueOf(attribute, 0), count_ * attribute.size()};
    }

    void addTo(Hash& hash) const;
    std::size_t bytes() const { return values_.size() * sizeof(float) + attributes_.size(); }

private:
    std::span<const Attribute> attributes() const { return layout_ ? layout_->all() : std::span<const Attribute>(); }
    std::byte* valueOf(const Attribute& attribute, std::size_t slot) {
        return attributes_.data() + attribute.offset * stride_ + slot * attribute.size();
    }
    const std::byte* valueOf(const Attribute& attribute, std::size_t slot) const {
        return attributes_.data() + attribute.offset * stride_ + slot * attribute.size();
    }

    const AttributeLayout* layout_;
    std::size_t columns_;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;  ///< Slots that each column has room for. A multiple of `maxLanes`, which aligns them all.
    AlignedVector<float> values_;
    std::vector<std::byte> attributes_;
};

}  // namespace covey
