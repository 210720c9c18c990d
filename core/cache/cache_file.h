#pragma once

#include <span>

#include "core/assets/asset_store.h"
#include "core/cache/cache_format.h"

namespace covey {

/// An open .covey-cache. It keeps only the description in memory, and reads any frame in a constant time. Whatever it
/// reads is held to its checksum. Any thread may ask.
class CacheFile {
public:
    /// From the store, which opens it again only once the file has changed.
    static Loaded<CacheFile> open(AssetStore& assets, const std::string& path);

    const CacheDescription& description() const { return description_; }
    /// There is one at least.
    std::size_t frames() const { return tail_.frames; }
    /// The time of a frame, which counts from 0 in the file.
    double secondsOf(std::size_t frame) const {
        return double(description_.firstFrame + std::int64_t(frame)) / description_.rate;
    }
    /// Whether it holds a whole round of a loop.
    bool repeats() const {
        return description_.period > 0 && secondsOf(0) <= 0 && secondsOf(frames()) > description_.period;
    }
    /// The position of the members' track that has the first of these ids. Failing that it is the only such track,
    /// unless the choice `isExact`.
    Result<std::size_t> findMembers(std::span<const std::string> ids, bool isExact) const;

    Result<TrackEntry> entryOf(std::size_t frame, std::size_t track) const;
    /// `Row` is the track's own: a MemberRow or a DriftRow.
    template <class Row>
    std::optional<Problem> read(std::size_t frame, std::size_t track, std::vector<Row>& rows) const;
    /// Reads all of it, and returns the first fault.
    std::optional<Problem> verify() const;

private:
    /// Where a frame's rows are.
    struct Directory {
        std::vector<TrackEntry> entries;
        std::uint64_t rowsOffset = 0;
    };

    static Loaded<CacheFile> load(const std::string& path, AssetReader& reader);
    /// Nothing unless the chunk there is of this kind, and sound.
    std::optional<std::string> bodyAt(std::uint64_t offset, ChunkHeader::Tag tag) const;
    std::optional<Directory> directoryOf(std::size_t frame) const;
    /// `Row` is the track's own, or a byte.
    template <class Row>
    bool readRows(const Directory& directory, std::size_t track, std::vector<Row>& rows) const;
    Problem damageAt(std::size_t frame) const;

    std::shared_ptr<const FileReader> file_;
    CacheTail tail_;
    CacheDescription description_;
};

}  // namespace covey
