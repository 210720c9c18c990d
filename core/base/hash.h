#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace covey {

/// A running 64-bit hash. Its value depends on how the input is split into calls.
class Hash {
public:
    Hash& addBytes(std::span<const std::byte> bytes);
    Hash& addText(std::string_view text) { return addBytes(std::as_bytes(std::span(text))); }
    /// `T` must have no padding.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    Hash& add(const T& value) {
        return addBytes(std::as_bytes(std::span(&value, 1)));
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace covey
