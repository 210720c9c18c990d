#pragma once

#include <cstring>
#include <functional>
#include <span>
#include <vector>
#include "core/io/export/bake/export_sink.h"

namespace covey {

/// Some bytes for each moment. A run gives all things moment by moment, and a file wants them thing by thing, so
/// each waits in the sink's stash. What is the same as at the moment before takes no room.
class ByteTrack {
public:
    explicit ByteTrack(ExportSink& sink) : sink_(&sink) {}

    void add(std::string_view bytes);
    /// Hands over every moment, in order.
    void play(const std::function<void(std::size_t moment, std::string_view bytes)>& visit) const;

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

    ExportSink* sink_;
    std::vector<Stashed> stashed_;
    std::string waiting_;  ///< The changes after those, each with its Header.
    std::string latest_;
    std::size_t momentCount_ = 0;
    std::size_t changes_ = 0;
    std::uint64_t bytes_ = 0;
};

/// A list for each moment. `Item` must have no padding.
template <class Item>
    requires std::is_trivially_copyable_v<Item>
class SampleTrack {
public:
    using Items = std::span<const Item>;

    explicit SampleTrack(ExportSink& sink) : byteTrack_(sink) {}

    void add(Items items) { byteTrack_.add({reinterpret_cast<const char*>(items.data()), items.size_bytes()}); }
    void play(const std::function<void(std::size_t moment, Items items)>& visit) const {
        byteTrack_.play([&](std::size_t moment, std::string_view bytes) { visit(moment, itemsIn(bytes)); });
    }
    bool isStill() const { return byteTrack_.isStill(); }
    /// Of the moments that differ from the one before.
    std::uint64_t items() const { return byteTrack_.bytes() / sizeof(Item); }
    std::vector<Item> latest() const { return itemsIn(byteTrack_.latest()); }

private:
    static std::vector<Item> itemsIn(std::string_view bytes) {
        std::vector<Item> items(bytes.size() / sizeof(Item));
        if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
        return items;
    }

    ByteTrack byteTrack_;
};

}  // namespace covey
