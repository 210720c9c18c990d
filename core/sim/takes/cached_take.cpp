#include "core/sim/takes/cached_take.h"

#include "core/base/math/rotation.h"

namespace covey {
namespace {

/// Takes `row` back toward how it was `seconds` earlier, to `share` of the way from there.
void interpolateRow(const MemberRow& earlier, float seconds, float share, MemberRow& row) {
    // A cubic that has both ends' velocities.
    const Vec3 chord = row.position - earlier.position;
    const Vec3 bow = glm::mix(earlier.velocity * seconds - chord, chord - row.velocity * seconds, share);
    row.position = earlier.position + chord * share + bow * (share * (1 - share));
    row.velocity = glm::mix(earlier.velocity, row.velocity, share);
    row.rotation = mixRotations(earlier.rotation, row.rotation, share);
    if (earlier.clip == row.clip) row.phase = mixPhases(earlier.phase, row.phase, share);
    row.state = earlier.state;
}

}  // namespace

CachedTake::CachedTake(LockedTrack source, double tickRate)
    : source_(std::move(source)), framesInTick_(source_.file->description().rate / tickRate) {
    const std::vector<CacheTrack>& tracks = source_.file->description().tracks;
    for (std::size_t at = 0; at < tracks.size(); ++at)
        if (tracks[at].kind == CacheTrack::Kind::Drift && tracks[at].entity == source_.description().entity)
            driftTrack_ = at;
}

CachedTake::Moment CachedTake::momentOf(std::int64_t tick) const {
    constexpr double allowance = 1e-6;
    const CacheDescription& description = source_.file->description();
    const auto last = double(source_.file->frames() - 1);
    double number = double(tick) * framesInTick_;
    if (const double period = description.period * description.rate; source_.file->repeats())
        number -= period * std::floor(number / period + allowance / period);
    const double position = number - double(description.firstFrame);
    if (position < -allowance || position > last + allowance) return {std::size_t(position < 0 ? 0 : last), 1, true};
    const double frame = std::ceil(position - allowance);
    return {std::size_t(frame), frame - position < allowance ? 1 : float(1 - (frame - position))};
}

std::optional<Problem> CachedTake::read(std::int64_t tick, std::vector<MemberRow>& rows) const {
    if (std::optional<Problem> fault = interpolate(tick, rows)) return fault;
    if (std::optional<Problem> fault = takeOffDrift(tick, rows)) return fault;
    // A member has jumped if it did so in any frame that has come since the last tick.
    const Moment now = momentOf(tick);
    const std::size_t last = now.lastFrame();
    const std::size_t first = momentOf(tick - 1).lastFrame() + 1;
    std::vector<MemberRow> passed;
    for (std::size_t frame = first; frame < (now.share == 1 ? last : last + 1); ++frame) {
        if (std::optional<Problem> fault = source_.file->read(frame, source_.track, passed)) return fault;
        for (const MemberRow& row : passed) {
            if ((row.flags & MemberRow::Jumped) == 0) continue;
            if (const auto own = std::ranges::lower_bound(rows, row.index, {}, &MemberRow::index);
                own != rows.end() && own->index == row.index)
                own->flags |= MemberRow::Jumped;
        }
    }
    return std::nullopt;
}

std::optional<Problem> CachedTake::interpolate(std::int64_t tick, std::vector<MemberRow>& rows) const {
    const auto [frame, share, isOutside] = momentOf(tick);
    if (std::optional<Problem> fault = source_.file->read(frame, source_.track, rows)) return fault;
    for (MemberRow& row : isOutside ? std::span(rows) : std::span<MemberRow>()) row.velocity = Vec3(0);
    if (share == 1) return std::nullopt;

    std::vector<MemberRow> earlier;
    if (std::optional<Problem> fault = source_.file->read(frame - 1, source_.track, earlier)) return fault;
    // Births, deaths and jumps come with the later frame.
    const auto seconds = float(1 / source_.file->description().rate);
    for (MemberRow& row : earlier) {
        const auto later = std::ranges::lower_bound(rows, row.index, {}, &MemberRow::index);
        if (later != rows.end() && later->index == row.index && (later->flags & MemberRow::Jumped) == 0) {
            interpolateRow(row, seconds, share, *later);
            row = *later;
        } else {
            row.position += row.velocity * (seconds * share);
            row.flags &= std::uint8_t(~MemberRow::Jumped);
        }
    }
    rows = std::move(earlier);
    return std::nullopt;
}

std::optional<Problem> CachedTake::readDrifts(std::int64_t tick, std::vector<DriftRow>& rows) const {
    const auto [frame, share, isOutside] = momentOf(tick);
    rows.clear();
    if (!driftTrack_ || isOutside) return std::nullopt;
    if (share == 1) return source_.file->read(frame, *driftTrack_, rows);

    // Each frame gives its share, and a member that has no row in one has no drift there.
    std::vector<DriftRow> own;
    for (const auto& [number, weight] : {std::pair(frame - 1, 1 - share), {frame, share}}) {
        if (std::optional<Problem> fault = source_.file->read(number, *driftTrack_, own)) return fault;
        for (DriftRow& row : own) row.drift *= weight;
        std::ranges::inplace_merge(rows, rows.insert(rows.end(), own.begin(), own.end()), {}, &DriftRow::index);
    }
    for (std::size_t at = 1; at < rows.size(); ++at)
        if (rows[at].index == rows[at - 1].index) rows[at - 1].drift += rows[at].drift;
    rows.erase(std::ranges::unique(rows, {}, &DriftRow::index).begin(), rows.end());
    return std::nullopt;
}

std::optional<Problem> CachedTake::takeOffDrift(std::int64_t tick, std::vector<MemberRow>& rows) const {
    std::vector<DriftRow> drifts;
    if (std::optional<Problem> fault = readDrifts(tick, drifts)) return fault;
    // A frame has the own velocity's very bits, which a subtraction would not give.
    const bool isOnFrame = momentOf(tick).share == 1;
    auto row = rows.begin();
    for (const auto& [index, ownVelocity, drift] : drifts) {
        while (row != rows.end() && row->index < index) ++row;
        if (row != rows.end() && row->index == index) row->velocity = isOnFrame ? ownVelocity : row->velocity - drift;
    }
    return std::nullopt;
}

std::optional<TrackEntry> CachedTake::summaryAt(std::int64_t tick) const {
    const auto [frame, share, isOutside] = momentOf(tick);
    Result<TrackEntry> entry = source_.file->entryOf(frame, source_.track);
    if (!entry) return std::nullopt;
    if (share == 1) return *entry;
    Result<TrackEntry> earlier = source_.file->entryOf(frame - 1, source_.track);
    if (!earlier) return std::nullopt;
    if (entry->rows > 0) earlier->center = glm::mix(earlier->center, entry->center, share);
    return *earlier;
}

}  // namespace covey
