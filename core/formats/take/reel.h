#pragma once

#include <cstring>
#include <functional>
#include <vector>
#include "core/formats/take/outlet.h"

namespace covey {

/// Some bytes for each moment. A run gives all things moment by moment, and a file wants them thing by thing, so
/// each waits in the outlet's stash. What is the same as at the moment before takes no room.
class ByteReel {
public:
    explicit ByteReel(Outlet& outlet) : outlet_(&outlet) {}

    void add(std::string_view bytes);
    /// Hands over every moment, in order.
    void play(const std::function<void(std::size_t moment, std::string_view bytes)>& take) const;

    bool isStill() const { return changes_ <= 1; }
    /// Of the moments that differ from the one before.
    std::uint64_t bytes() const { return bytes_; }
    std::string_view latest() const { return latest_; }

private:
    struct Header {
        std::size_t moment = 0;
        std::size_t bytes = 0;
    };
    struct Stashed {
        std::uint64_t place = 0;
        std::size_t bytes = 0;
    };

    Outlet* outlet_;
    std::vector<Stashed> stashed_;
    std::string waiting_;  ///< The changes after those, each with its Header.
    std::string latest_;
    std::size_t moments_ = 0;
    std::size_t changes_ = 0;
    std::uint64_t bytes_ = 0;
};

/// A list for each moment. `Item` must have no padding.
template <class Item>
    requires std::is_trivially_copyable_v<Item>
class Reel {
public:
    using Items = std::span<const Item>;

    explicit Reel(Outlet& outlet) : reel_(outlet) {}

    void add(Items items) { reel_.add({reinterpret_cast<const char*>(items.data()), items.size_bytes()}); }
    void play(const std::function<void(std::size_t moment, Items items)>& take) const {
        reel_.play([&](std::size_t moment, std::string_view bytes) { take(moment, itemsIn(bytes)); });
    }
    bool isStill() const { return reel_.isStill(); }
    /// Of the moments that differ from the one before.
    std::uint64_t items() const { return reel_.bytes() / sizeof(Item); }
    std::vector<Item> latest() const { return itemsIn(reel_.latest()); }

private:
    static std::vector<Item> itemsIn(std::string_view bytes) {
        std::vector<Item> items(bytes.size() / sizeof(Item));
        if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
        return items;
    }

    ByteReel reel_;
};

}  // namespace covey
