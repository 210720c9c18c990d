#include "core/sim/saved_tables.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/base/sort.h"

namespace covey {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are written as they lie in memory");

constexpr std::string_view saveSignature = "CoveySav";
constexpr std::uint32_t saveVersion = 1;
// Where the header has these.
constexpr std::size_t saveLengthAt = 12;
constexpr std::size_t saveChecksumAt = 20;
constexpr std::size_t saveHeaderBytes = 28;

template <class T>
T numberIn(const void* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
void appendNumber(std::string& bytes, T value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void appendName(std::string& bytes, std::string_view name) {
    appendNumber(bytes, std::uint32_t(name.size()));
    bytes += name;
}

/// Takes things off the front of some bytes.
struct SaveCursor {
    std::string_view take(std::uint64_t size) {
        if (size > rest.size()) throw SaveFault::damaged("a length");
        const std::string_view taken = rest.substr(0, std::size_t(size));
        rest.remove_prefix(taken.size());
        return taken;
    }
    template <class T>
    T number() {
        return numberIn<T>(take(sizeof(T)).data());
    }
    std::string_view name() { return take(number<std::uint32_t>()); }

    std::string_view rest;
};

/// No run comes near these, and within them the sums and the squares in a tick do not overflow.
bool isWithinLimits(const RecordPart& part, const std::byte* bytes, DomainSizes sizes) {
    if (part.type == RecordPart::Type::Float) {
        const double value = part.size == sizeof(float) ? numberIn<float>(bytes) : numberIn<double>(bytes);
        return std::abs(value) <= 1e18 || (part.domain == Domain::Endless && !std::isnan(value));
    }
    if (part.type == RecordPart::Type::Signed && part.size == sizeof(std::int64_t)) {
        constexpr std::int64_t most = std::int64_t{1} << 48U;
        const auto value = numberIn<std::int64_t>(bytes);
        return value >= -most && value <= most;
    }
    if (part.type == RecordPart::Type::Signed)
        return part.size != sizeof(std::int32_t) || numberIn<std::int32_t>(bytes) >= INT32_MIN / 2;
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, part.size);
    if (part.domain == Domain::Entity) return value < sizes.entities;
    return part.domain == Domain::State ? value < sizes.states : value <= part.most;
}

/// Null if all are within them.
const RecordPart* partPastLimits(const RecordLayout& layout, std::span<const std::byte> rows, DomainSizes sizes) {
    for (std::size_t row = 0; row < rows.size(); row += layout.size)
        for (const RecordPart& part : layout.parts)
            if (!isWithinLimits(part, &rows[row + part.offset], sizes)) return &part;
    return nullptr;
}

RecordLayout takeLayout(SaveCursor& cursor) {
    constexpr std::uint32_t mostParts = 1024;
    RecordLayout layout;
    const auto count = cursor.number<std::uint32_t>();
    if (count == 0 || count > mostParts) throw SaveFault::damaged("a layout");
    while (layout.parts.size() < count) {
        const std::string_view name = cursor.name();
        const auto type = RecordPart::Type(cursor.number<char>());
        const auto size = cursor.number<std::uint8_t>();
        if (size == 0) throw SaveFault::damaged("a layout");
        layout.parts.push_back({std::string(name), type, size, layout.size});
        layout.size += size;
    }
    return layout;
}

std::uint64_t checksumOfSave(std::string_view bytes) { return Hash().addText(bytes.substr(saveHeaderBytes)).value(); }

}  // namespace

void TableWriter::put(std::string_view name, const RecordLayout& layout, std::span<const std::byte> rows) {
    if (rows.empty()) return;
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    if (const RecordPart* part = partPastLimits(layout, rows, {any, any}))
        throw SaveFault(fmt::format("the run cannot be saved, because {} {} is out of range", name, part->name));
    const auto position = std::uint32_t(std::ranges::find(layouts_, &layout) - layouts_.begin());
    if (position == layouts_.size()) layouts_.push_back(&layout);
    appendName(tables_, name);
    appendNumber(tables_, position);
    appendNumber(tables_, std::uint64_t{rows.size()});
    tables_.append(reinterpret_cast<const char*>(rows.data()), rows.size());
}

std::string TableWriter::bytes() const {
    std::string bytes(saveSignature);
    appendNumber(bytes, saveVersion);
    bytes.resize(saveHeaderBytes);
    appendNumber(bytes, std::uint32_t(layouts_.size()));
    for (const RecordLayout* layout : layouts_) {
        std::vector<RecordPart> parts = layout->parts;
        sortRange(parts, {}, &RecordPart::offset);
        appendNumber(bytes, std::uint32_t(parts.size()));
        for (const RecordPart& part : parts) {
            appendName(bytes, part.name);
            appendNumber(bytes, part.type);
            appendNumber(bytes, part.size);
        }
    }
    sealSavedGame(bytes += tables_);
    return bytes;
}

void sealSavedGame(std::string& bytes) {
    if (bytes.size() < saveHeaderBytes) return;
    const std::array<std::uint64_t, 2> seal{bytes.size(), checksumOfSave(bytes)};
    std::memcpy(&bytes[saveLengthAt], seal.data(), sizeof seal);
}

TableReader::TableReader(std::string_view bytes) {
    if (!bytes.starts_with(saveSignature)) throw SaveFault("these bytes are not a saved game");
    if (bytes.size() < saveHeaderBytes) throw SaveFault("the saved game is cut short");
    if (const auto version = numberIn<std::uint32_t>(&bytes[saveSignature.size()]); version != saveVersion)
        throw SaveFault(
            fmt::format("the saved game has version {}, and this release reads version {}", version, saveVersion));
    if (const auto length = numberIn<std::uint64_t>(&bytes[saveLengthAt]); length != bytes.size())
        throw SaveFault(fmt::format("the saved game {}: it was {} bytes long, and is now {}",
                                    length > bytes.size() ? "is cut short" : "has grown", length, bytes.size()));
    if (numberIn<std::uint64_t>(&bytes[saveChecksumAt]) != checksumOfSave(bytes))
        throw SaveFault("the saved game is damaged: its checksum does not fit its bytes");

    SaveCursor cursor{bytes.substr(saveHeaderBytes)};
    for (auto left = cursor.number<std::uint32_t>(); left > 0; --left) layouts_.push_back(takeLayout(cursor));
    while (!cursor.rest.empty()) {
        const std::string_view name = cursor.name();
        const std::size_t layout = cursor.number<std::uint32_t>();
        const std::string_view rows = cursor.take(cursor.number<std::uint64_t>());
        if (layout >= layouts_.size() || rows.size() % layouts_[layout].size != 0 ||
            !tables_.try_emplace(name, Stored{layout, rows}).second)
            throw SaveFault::damaged(name);
    }
}

std::size_t TableReader::rowsOf(std::string_view name) const {
    const auto found = tables_.find(name);
    return found == tables_.end() ? 0 : found->second.rows.size() / layouts_[found->second.layout].size;
}

std::size_t TableReader::rowsThatFit(std::string_view name, std::size_t rowBytes) const {
    constexpr std::size_t mostGrowth = 4;
    const std::size_t rows = rowsOf(name);
    if (rows > 1 && rowBytes > mostGrowth * layouts_[tables_.at(name).layout].size) throw SaveFault::damaged(name);
    return rows;
}

void TableReader::read(std::string_view name, const RecordLayout& layout, std::span<std::byte> rows,
                       DomainSizes sizes) const {
    const std::size_t count = rowsOf(name);
    if (count == 0) return;
    if (count != rows.size() / layout.size) throw SaveFault::damaged(name);
    const Stored& table = tables_.at(name);
    const RecordLayout& stored = layouts_[table.layout];
    for (const RecordPart& part : layout.parts) {
        const auto same = std::ranges::find(stored.parts, part.name, &RecordPart::name);
        if (same == stored.parts.end()) continue;
        if (same->type != part.type || same->size != part.size) throw SaveFault::damaged(name);
        for (std::size_t row = 0; row < count; ++row)
            std::memcpy(&rows[row * layout.size + part.offset], &table.rows[row * stored.size + same->offset],
                        part.size);
    }
    if (const RecordPart* part = partPastLimits(layout, rows, sizes))
        throw SaveFault::damaged(fmt::format("{} {}", name, part->name));
}

std::string_view TableReader::text(std::string_view name) const {
    const auto found = tables_.find(name);
    return found == tables_.end() ? std::string_view() : found->second.rows;
}

std::vector<std::string_view> TableReader::namesUnder(std::string_view prefix) const {
    std::vector<std::string_view> names;
    for (auto at = tables_.lower_bound(prefix); at != tables_.end() && at->first.starts_with(prefix); ++at)
        names.push_back(at->first);
    return names;
}

}  // namespace covey
