#include "core/cache/cache_file.h"

#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/hash.h"

namespace covey {
namespace {

template <class T>
bool readValue(const FileReader& file, std::uint64_t offset, T& value) {
    return file.read(offset, std::as_writable_bytes(std::span(&value, 1)));
}

Problem damage(std::string_view what) {
    return {"", fmt::format("the cache is damaged: {}; copy it again, or export it again", what)};
}

/// Another program may have written them, and a tick cannot take just any numbers.
bool areSound(std::span<const MemberRow> rows) {
    std::int64_t last = -1;
    bool isSound = true;
    for (const MemberRow& row : rows) {
        isSound &= row.index > std::exchange(last, row.index);
        isSound &= lengthSquared(row.position) + lengthSquared(row.velocity) < 1e30F;
        isSound &= std::abs(glm::dot(row.rotation, row.rotation) - 1) < 1e-3F;
        isSound &= row.phase >= 0 && row.phase <= 1;
    }
    return isSound;
}

bool areSound(std::span<const DriftRow> rows) {
    std::int64_t last = -1;
    return std::ranges::all_of(rows, [&](const DriftRow& row) {
        return row.index > std::exchange(last, row.index) &&
               lengthSquared(row.ownVelocity) + lengthSquared(row.drift) < 1e30F;
    });
}

}  // namespace

Loaded<CacheFile> CacheFile::open(AssetStore& assets, const std::string& path) {
    // Each holds a file open.
    constexpr std::size_t spare = 4;
    return assets.file<CacheFile>(path, load, spare);
}

Loaded<CacheFile> CacheFile::load(const std::string& path, AssetReader& reader) {
    const Result<std::shared_ptr<const FileReader>> opened = reader.open(path);
    if (!opened) return opened.problems();
    auto cache = std::make_shared<CacheFile>();
    cache->file_ = *opened;
    const FileReader& file = **opened;
    CacheHeader header;
    if (!readValue(file, 0, header) || header.magic != CacheHeader().magic)
        return Problem{"", "it is not a Covey cache; make one with Lock Take, or export to a .covey-cache"};
    if (header.version != CacheHeader().version)
        return Problem{"", fmt::format("the cache has version {}, and this Covey reads version {}; it is damaged, or "
                                       "from a later release",
                                       header.version, CacheHeader().version)};

    constexpr std::size_t tailBytes = sizeof(ChunkHeader) + sizeof(CacheTail);
    const std::optional<std::string> tail =
        file.size() < tailBytes ? std::nullopt : cache->bodyAt(file.size() - tailBytes, ChunkHeader::tail);
    if (!tail || tail->size() != sizeof(CacheTail)) return damage("its end is missing");
    std::memcpy(static_cast<void*>(&cache->tail_), tail->data(), tail->size());
    if (cache->frames() == 0 || cache->frames() > file.size() / sizeof(ChunkHeader)) return damage("it has no frames");
    const std::optional<std::string> text = cache->bodyAt(cache->tail_.descriptionOffset, ChunkHeader::description);
    if (!text) return damage("its description cannot be read");
    Result<CacheDescription> description = CacheDescription::parse(*text);
    if (!description) return damage(description.problems().front().message);
    cache->description_ = std::move(*description);
    return {std::move(cache)};
}

Result<std::size_t> CacheFile::findMembers(std::span<const std::string> ids, bool isExact) const {
    std::vector<std::size_t> flocks;
    std::vector<std::string_view> names;
    for (std::size_t track = 0; track < description_.tracks.size(); ++track) {
        if (description_.tracks[track].kind != CacheTrack::Kind::Members) continue;
        flocks.push_back(track);
        names.push_back(description_.tracks[track].entity);
    }
    for (const std::string& id : ids)
        if (const auto found = std::ranges::find(names, id); found != names.end()) return flocks[found - names.begin()];
    if (flocks.empty()) return Problem{"", "the cache holds no members"};
    if (flocks.size() == 1 && !isExact) return flocks.front();
    constexpr std::size_t mostNamed = 8;
    names.resize(std::min(names.size(), mostNamed));
    return Problem{"", fmt::format(R"(the cache holds no "{}"; set cache.entity to one that it holds: "{}")",
                                   ids.front(), fmt::join(names, R"(", ")"))};
}

std::optional<std::string> CacheFile::bodyAt(std::uint64_t offset, ChunkHeader::Tag tag) const {
    ChunkHeader header;
    if (!readValue(*file_, offset, header) || header.tag != tag || header.bytes > file_->size()) return std::nullopt;
    std::string body(header.bytes, '\0');
    if (!file_->read(offset + sizeof header, std::as_writable_bytes(std::span(body))) ||
        Hash().addText(body).value() != header.checksum)
        return std::nullopt;
    return body;
}

std::optional<CacheFile::Directory> CacheFile::directoryOf(std::size_t frame) const {
    std::uint64_t offset = 0;
    if (!readValue(*file_, tail_.indexOffset + sizeof(ChunkHeader) + frame * sizeof offset, offset))
        return std::nullopt;
    const std::optional<std::string> body = bodyAt(offset, ChunkHeader::frame);
    FrameHeader header;
    if (!body || body->size() < sizeof header) return std::nullopt;
    std::memcpy(static_cast<void*>(&header), body->data(), sizeof header);
    const std::size_t tracks = (body->size() - sizeof header) / sizeof(TrackEntry);
    // The index is read a piece at a time, so it is the frame's time that shows a wrong entry in it.
    const bool isThatFrame = std::abs(header.time - secondsOf(frame)) < 0.5 / description_.rate;
    if (!isThatFrame || tracks > description_.tracks.size()) return std::nullopt;
    // A track that began later has no rows here.
    Directory directory{std::vector<TrackEntry>(description_.tracks.size()),
                        offset + sizeof(ChunkHeader) + body->size()};
    std::ranges::copy(std::as_bytes(std::span(*body)).subspan(sizeof header, tracks * sizeof(TrackEntry)),
                      std::as_writable_bytes(std::span(directory.entries)).begin());
    return directory;
}

template <class Row>
bool CacheFile::readRows(const Directory& directory, std::size_t track, std::vector<Row>& rows) const {
    const auto bytesOf = [&](std::size_t at) {
        return std::uint64_t{directory.entries[at].rows} * description_.tracks[at].rowBytes();
    };
    std::uint64_t offset = directory.rowsOffset;
    for (std::size_t earlier = 0; earlier < track; ++earlier) offset += bytesOf(earlier);
    if (bytesOf(track) > file_->size()) return false;
    rows.resize(bytesOf(track) / sizeof(Row));
    const std::span bytes = std::as_writable_bytes(std::span(rows));
    return rows.empty() ||
           (file_->read(offset, bytes) && Hash().addBytes(bytes).value() == directory.entries[track].checksum);
}

Problem CacheFile::damageAt(std::size_t frame) const {
    return damage(fmt::format("its frame at {:.6g} s cannot be read", secondsOf(frame)));
}

Result<TrackEntry> CacheFile::entryOf(std::size_t frame, std::size_t track) const {
    const std::optional<Directory> directory = directoryOf(frame);
    if (!directory || !std::isfinite(lengthSquared(directory->entries[track].center))) return damageAt(frame);
    return directory->entries[track];
}

template <class Row>
std::optional<Problem> CacheFile::read(std::size_t frame, std::size_t track, std::vector<Row>& rows) const {
    const std::optional<Directory> directory = directoryOf(frame);
    if (directory && readRows(*directory, track, rows) && areSound(rows)) return std::nullopt;
    rows.clear();
    return damageAt(frame);
}
template std::optional<Problem> CacheFile::read(std::size_t, std::size_t, std::vector<MemberRow>&) const;
template std::optional<Problem> CacheFile::read(std::size_t, std::size_t, std::vector<DriftRow>&) const;

std::optional<Problem> CacheFile::verify() const {
    if (!bodyAt(sizeof(CacheHeader), ChunkHeader::description) || !bodyAt(tail_.indexOffset, ChunkHeader::index))
        return damage("its description or its index cannot be read");
    std::vector<MemberRow> members;
    std::vector<DriftRow> drifts;
    std::vector<std::byte> others;
    const auto isSound = [&](const Directory& directory, std::size_t track) {
        switch (description_.tracks[track].kind) {
            case CacheTrack::Kind::Members: return readRows(directory, track, members) && areSound(members);
            case CacheTrack::Kind::Drift: return readRows(directory, track, drifts) && areSound(drifts);
            default: return readRows(directory, track, others);
        }
    };
    for (std::size_t frame = 0; frame < frames(); ++frame) {
        const std::optional<Directory> directory = directoryOf(frame);
        if (!directory) return damageAt(frame);
        for (std::size_t track = 0; track < description_.tracks.size(); ++track)
            if (!isSound(*directory, track)) return damageAt(frame);
    }
    return std::nullopt;
}

}  // namespace covey
