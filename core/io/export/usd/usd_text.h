#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <set>
#include <span>
#include "core/base/math/aabb.h"
#include "core/io/export/bake/bake_range.h"
#include "core/io/export/bake/sample_track.h"
#include "core/io/export/bake/trs.h"

namespace covey {

/// A string that stays one, whatever is in it.
std::string usdQuoted(std::string_view text);

/// Makes prims' names of ids, and none twice.
class UsdNames {
public:
    /// `suffix` is added if the id is taken.
    std::string nameFor(std::string_view id, std::string_view suffix = "");

private:
    std::set<std::string> taken_;
};

/// Writes USD's text form a little at a time. No number depends on the locale.
class UsdText {
public:
    UsdText(ExportSink& sink, const SampleTimes& sampleTimes) : sink_(&sink), sampleTimes_(&sampleTimes) {}

    void line(std::string_view text);
    /// `metadata` is a list of "key = value".
    void open(std::string_view type, std::string_view name, const std::vector<std::string>& metadata = {});
    /// A prim that is not drawn, for others to refer to.
    void openClass(std::string_view name, const std::vector<std::string>& metadata);
    void close();
    /// Of the prim that is open.
    std::string path() const;
    void flush();

    // These write a value.
    void put(std::string_view text) { text_.append(text); }
    void put(float number) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), number); }
    void put(std::integral auto number) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), number); }
    void put(Vec2 v) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("({}, {})"), v.x, v.y); }
    void put(Vec3 v) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("({}, {}, {})"), v.x, v.y, v.z); }
    void put(const glm::quat& q) {
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("({}, {}, {}, {})"), q.w, q.x, q.y, q.z);
    }
    void put(const Aabb& box) { putList(std::array{box.low, box.high}); }
    template <class List, class Part = std::identity>
    void putList(const List& list, const Part& part = {}) {
        put("[");
        std::string_view comma;
        for (const auto& item : list) {
            put(std::exchange(comma, ", "));
            put(std::invoke(part, item));
        }
        put("]");
    }

    /// `declaration` is the type and the name.
    template <class Value>
    void value(std::string_view declaration, const Value& given) {
        attribute(declaration, [&] { put(given); });
    }
    template <class List, class Part = std::identity>
    void list(std::string_view declaration, const List& items, const Part& part = {}) {
        attribute(declaration, [&] { putList(items, part); });
    }
    /// Says that the attribute has a value for each vertex.
    void perVertex(std::string_view declaration) { line(fmt::format("{} (interpolation = \"vertex\")", declaration)); }

    /// A value for each moment or, if it `isStill`, one for all time. `putValue` writes that of a moment's items.
    template <class Item>
    void samples(std::string_view declaration, const SampleTrack<Item>& sampleTrack, bool isStill,
                 const std::function<void(typename SampleTrack<Item>::Items)>& putValue) {
        if (isStill) return attribute(declaration, [&] { putValue(sampleTrack.latest()); });
        line(fmt::format("{}.timeSamples = {{", declaration));
        sampleTrack.play([&](std::size_t moment, std::span<const Item> items) {
            startLine(fmt::format("    {}: ", sampleTimes_->codeOf(moment)));
            putValue(items);
            put(",\n");
            onSample(items.size());
        });
        line("}");
    }

    /// A list that changes at some moments, and holds between them. `listOf` makes it of what the map has.
    template <class Item, class ListOf>
    void steps(std::string_view declaration, const std::map<std::size_t, Item>& changes, const ListOf& listOf) {
        std::map<std::size_t, Item> keys = changes;
        for (auto at = std::next(changes.begin()); at != changes.end(); ++at)
            keys.emplace(at->first - 1, std::prev(at)->second);
        line(fmt::format("{}.timeSamples = {{", declaration));
        for (const auto& [moment, item] : keys) {
            startLine(fmt::format("    {}: ", sampleTimes_->codeOf(moment)));
            putList(listOf(item));
            put(",\n");
        }
        line("}");
    }

    std::function<void(std::size_t items)> onSample;

private:
    /// `specifier` is "def" with a type, or "class".
    void openPrim(std::string_view specifier, std::string_view name, const std::vector<std::string>& metadata);
    void startLine(std::string_view text);
    void attribute(std::string_view declaration, const std::function<void()>& putValue);

    ExportSink* sink_;
    const SampleTimes* sampleTimes_;
    fmt::memory_buffer text_;
    std::vector<std::string> open_;
};

/// Around the points; empty at the origin if there are none.
template <class List, class Part = std::identity>
Aabb boxAround(const List& list, const Part& part = {}) {
    std::optional<Aabb> box;
    for (const auto& item : list) {
        const Aabb point{std::invoke(part, item), std::invoke(part, item)};
        box = box.value_or(point).joined(point);
    }
    return box.value_or(Aabb{});
}

}  // namespace covey
