// What members remember from tick to tick beside their motion: a typed column for each attribute.
//
// The state hash reads a column's bytes, so its type must have no padding. Build it from 4-byte parts, and use
// PackedOptional in place of std::optional. A saved game goes by its `listParts`; see record_layout.h.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/record_layout.h"

namespace covey {

struct FlockPlan;
struct Plan;

/// Names the values of one attribute, of which each member of a flock has one.
template <class T>
struct Column {
    std::size_t offset = 0;  ///< The bytes that one member has in the columns before it.
};

/// Three columns that are read as one of vectors, and by SIMD kernels too.
struct VectorColumn {
    Column<float> x;
    Column<float> y;
    Column<float> z;
};

/// An optional whose every byte is defined.
template <class T>
class PackedOptional {
public:
    PackedOptional() = default;
    PackedOptional(T value) : value_(value), hasValue_(1) {}
    PackedOptional(const std::optional<T>& value) : value_(value.value_or(T{})), hasValue_(value.has_value()) {}

    explicit operator bool() const { return hasValue_ != 0; }
    const T& operator*() const { return value_; }
    std::optional<T> unpacked() const { return *this ? std::optional(value_) : std::nullopt; }

    void listParts(auto& part, Domain domain) {
        part("value", value_, domain);
        part("hasValue", hasValue_, 1);
    }

private:
    static_assert(alignof(T) == 4);

    T value_{};
    std::uint32_t hasValue_ = 0;
};

/// When a value goes back to its attribute's initial one.
enum class Reset : std::uint8_t { AtBirth, EachTick };

/// An edit that a flock carries on through.
struct Migration {
    const Plan* from;
    const Plan* to;
    const FlockPlan* fromFlock;
    const FlockPlan* toFlock;
};

struct Attribute {
    std::string key;  ///< An edit keeps the values of an attribute whose key stays the same.
    std::size_t offset = 0;
    std::vector<std::byte> initial;
    const RecordLayout* layout = nullptr;
    Reset reset = Reset::AtBirth;
    /// Adapts a value that is kept, if it refers to something by position. It may be empty.
    std::function<void(std::byte* value, const Migration&)> migrate;
    bool isVisual = false;  ///< Only what is drawn depends on it, so the state hash leaves it out.

    std::size_t size() const { return initial.size(); }
};

/// The attributes of one flock.
class AttributeLayout {
public:
    /// The column with this key, which is added if it is new.
    template <class T>
    Column<T> add(const std::string& key, const T& initial = {}, Reset reset = Reset::AtBirth,
                  void (*migrate)(T&, const Migration&) = nullptr) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (const Attribute* known = find(key)) return {known->offset};
        const std::span bytes = std::as_bytes(std::span(&initial, 1));
        Attribute& added = attributes_.emplace_back(
            Attribute{key, bytesPerMember_, {bytes.begin(), bytes.end()}, &layoutOf<T>(), reset});
        if (migrate)
            added.migrate = [=](std::byte* value, const Migration& edit) {
                migrate(*reinterpret_cast<T*>(value), edit);
            };
        bytesPerMember_ += sizeof(T);
        return {added.offset};
    }

    /// For one that nothing in a tick acts on.
    template <class T>
    Column<T> addVisual(const std::string& key, Reset reset = Reset::AtBirth) {
        const Column<T> column = add<T>(key, {}, reset);
        std::ranges::find(attributes_, key, &Attribute::key)->isVisual = true;
        return column;
    }

    void makeAllVisual() {
        for (Attribute& attribute : attributes_) attribute.isVisual = true;
    }

    /// Null if there is none.
    const Attribute* find(std::string_view key) const {
        const auto found = std::ranges::find(attributes_, key, &Attribute::key);
        return found == attributes_.end() ? nullptr : &*found;
    }
    std::span<const Attribute> all() const { return attributes_; }
    std::size_t bytesPerMember() const { return bytesPerMember_; }

private:
    std::vector<Attribute> attributes_;
    std::size_t bytesPerMember_ = 0;
};

}  // namespace covey
