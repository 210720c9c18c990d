#include "core/io/export/cache/cache_writer.h"

#include <glm/gtc/packing.hpp>

#include "core/base/math/rotation.h"
#include "core/cache/cache_format.h"
#include "core/io/export/bake/omissions.h"
#include "core/io/export/cache/cache_meshes.h"
#include "core/io/export/csv/csv.h"
#include "core/present/instances.h"
#include "core/present/presenter.h"
#include "core/present/seen_particles.h"
#include "core/scene/loading.h"
#include "core/sim/cloth_state.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

template <class T>
std::string_view bytesOfRows(std::span<const T> rows) {
    return {reinterpret_cast<const char*>(rows.data()), rows.size_bytes()};
}

template <class T>
std::string_view bytesOfValue(const T& value) {
    return bytesOfRows(std::span(&value, 1));
}

std::uint8_t byteOfShare(float share) { return std::uint8_t(std::lround(std::clamp(share, 0.F, 1.F) * 255)); }

/// An item's number in one of a track's lists, from 1. It is added if it is new.
template <class T>
std::size_t numberInList(std::vector<T>& list, const T& item) {
    auto found = std::ranges::find(list, item);
    if (found == list.end()) found = list.insert(found, item);
    return std::size_t(found - list.begin()) + 1;
}

Vec3 positionOfRow(const auto& row) { return row.position; }
Vec3 positionOfRow(const DriftRow& /*row*/) { return Vec3(0); }

/// One track's part of a frame.
struct TrackRows {
    template <class Row>
    explicit TrackRows(const std::vector<Row>& rows) : bytes(bytesOfRows(std::span(rows))) {
        glm::dvec3 sum(0);
        for (const Row& row : rows) sum += glm::dvec3(positionOfRow(row));
        entry = {std::uint32_t(rows.size()), sum / double(std::max<std::size_t>(rows.size(), 1)),
                 Hash().addText(bytes).value()};
    }
    TrackRows() = default;

    TrackEntry entry;
    std::string bytes;
};

/// Gives a set's clips their numbers in a track's list.
class ClipNumbers {
public:
    ClipNumbers(const InstanceSet& set, CacheTrack& track) : set_(&set), track_(&track) {
        // All that may come up are listed from the start, so that the description seldom changes.
        for (const std::uint32_t clip : set.clips) (*this)({clip});
    }

    std::uint8_t operator()(const ClipSample& sample) {
        if (!sample.clip) return 0;
        const auto [known, isNew] = numbers_.try_emplace(*sample.clip);
        if (isNew)
            known->second = std::uint8_t(
                numberInList(track_->clips, {std::string(csvClipName(*set_, *sample.clip)), *sample.clip}));
        return known->second;
    }

private:
    const InstanceSet* set_;
    CacheTrack* track_;
    std::map<std::uint32_t, std::uint8_t> numbers_;
};

std::array<std::uint8_t, 3> bytesOfColor(const Color& color) {
    return {byteOfShare(color.r), byteOfShare(color.g), byteOfShare(color.b)};
}

/// Whether it moves no point within a meter by more than rounding does.
bool isIdentity(const AffineTransform& transform) {
    const AffineTransform none;
    return lengthSquared(transform.x - none.x) + lengthSquared(transform.y - none.y) +
               lengthSquared(transform.z - none.z) + lengthSquared(transform.origin) <
           1e-10F;
}

class CacheWriter {
public:
    CacheWriter(const SampleTimes& times, const BakeRange& range, const World& world, const EntityFilter& only,
                ExportSink& sink)
        : only_(&only), sink_(&sink), world_(&world), meshes_(sink) {
        const Settings& settings = world.scene().settings;
        const std::int64_t codesApart = range.fps ? 1 : range.every;
        description_ = {times.codesPerSecond() / double(codesApart), times.codeOf(0) / codesApart,
                        double(settings.round.period) / settings.tickRate, settings.aspect()};
        write(bytesOfValue(CacheHeader()));
    }

    /// A member may jump in a tick that no frame falls in.
    void noteJumps(const Frame& frame) {
        const std::vector<bool> passes = only_->passesIn(frame.scene());
        for (EntityIndex entity = 0; entity < frame.scene().entities.size(); ++entity) {
            if (frame.entity(entity).attachment.hasJumped) cuts_.insert(frame.entity(entity).id);
            const std::optional<MemberView> members =
                passes[entity] || !only_->isMembersOnly ? frame.membersOf(entity) : std::nullopt;
            for (std::size_t slot = 0; members && slot < members->count(); ++slot)
                if (members->hasJumped(slot)) jumpers_[frame.entity(entity).id].insert(members->indexes()[slot]);
        }
    }

    void add(const Frame& frame, double time) {
        rows_.assign(description_.tracks.size(), {});
        const std::vector<bool> passes = only_->passesIn(frame.scene());
        // The scene's camera comes before any other.
        if (const std::optional<EntityIndex> camera = frame.scene().camera; camera && passes[*camera])
            addCamera(frame, *camera);
        for (const EntityIndex entity : frame.scene().byId) {
            if (!passes[entity]) continue;
            const Components& has = *frame.entity(entity).components;
            if (has.hasMembers()) addMembers(frame, entity);
            if (has.camera && entity != frame.scene().camera) addCamera(frame, entity);
            if (only_->isMembersOnly) continue;
            if (frame.entity(entity).attachment.carrier) addRiders(frame, entity);
            if (has.emitter) addParticles(frame, entity, *has.emitter);
            if (has.cloth) addCloth(frame, entity);
        }
        if (described_ != description_ || frameOffsets_.empty()) {
            tail_.descriptionOffset = writeChunk(ChunkHeader::description, description_.text());
            described_ = description_;
        }
        std::string body(bytesOfValue(FrameHeader{frame.world().tick(), time}));
        for (const TrackRows& track : rows_) body += bytesOfValue(track.entry);
        frameOffsets_.push_back(writeChunk(ChunkHeader::frame, body));
        for (const TrackRows& track : rows_) write(track.bytes);
        jumpers_.clear();
        cuts_.clear();
    }

    void finish() {
        tail_.indexOffset = writeChunk(ChunkHeader::index, bytesOfRows<std::uint64_t>(frameOffsets_));

        tail_.frames = frameOffsets_.size();
        writeChunk(ChunkHeader::tail, bytesOfValue(tail_));
    }

    std::string meshes() const { return meshes_.glb(description_); }

    /// If a track has more states or clips than a row can count.
    std::optional<Problem> excess() const {
        for (const CacheTrack& track : description_.tracks)
            if (track.states.size() > UINT16_MAX || track.clips.size() > UINT8_MAX)
                return Problem{track.entity, "a cache holds at most 65,535 states and 255 clips of one entity"};
        return std::nullopt;
    }

private:
    void write(std::string_view bytes) {
        sink_->write(bytes);
        written_ += bytes.size();
    }

    /// Returns its offset.
    std::uint64_t writeChunk(ChunkHeader::Tag tag, std::string_view body) {
        const std::uint64_t offset = written_;
        write(bytesOfValue(ChunkHeader{tag, std::uint32_t(body.size()), Hash().addText(body).value()}));
        write(body);
        return offset;
    }

    /// The position of the entity's track of this kind, which is added if it is new. Recorded edits may add entities.
    std::size_t trackOf(const ResolvedEntity& entity, CacheTrack::Kind kind) {
        const auto [known, isNew] = trackOf_.try_emplace({entity.id, kind}, description_.tracks.size());
        if (!isNew) return known->second;
        CacheTrack& track = description_.tracks.emplace_back(CacheTrack{kind, entity.id, entity.label});
        rows_.emplace_back();
        if (const std::optional<Cloth>& cloth = entity->cloth) track.grid = {cloth->columns, cloth->rows};
        if (const std::optional<Camera>& camera = entity->camera)
            track.isOrthographic = camera->projection == Projection::Orthographic;
        if (kind != CacheTrack::Kind::Members) return known->second;
        track.mesh = entity->appearance.value_or(Appearance{}).meshName();
        std::tie(track.seed, track.seedId) = std::pair(world_->scene().seedOf(entity), entity.seedId);
        if (const Result<LockedTrack> locked =
                entity.isLocked() ? lockedTrackOf(entity, *world_->assets()) : Problem{}) {
            const CacheTrack& source = locked->description();
            std::tie(track.layers, track.seed, track.seedId) = std::tie(source.layers, source.seed, source.seedId);
        }
        if (const std::optional<Layers>& layers = entity->layers)
            for (const Layer& layer : layers->layers)
                if (!layer.muted && (layer.offset != Vec3(0) || layer.delay > 0 || layer.hide))
                    numberInList(track.layers, layer.digest());
        return known->second;
    }

    void addMembers(const Frame& frame, EntityIndex entity) {
        const std::optional<MemberView> members = frame.membersOf(entity);
        const std::optional<InstanceSet> set = presenter_.membersOf(frame, entity);
        if (!members || !set) return;
        InstanceSet scaled = *set;
        applyOwnScales(frame, scaled);
        const std::size_t at = trackOf(frame.entity(entity), CacheTrack::Kind::Members);
        CacheTrack& track = description_.tracks[at];
        ClipNumbers numberOf(*set, track);
        if (const std::optional<StateMachine>& machine = frame.entity(entity)->stateMachine;
            machine && track.states.empty())
            for (const State& state : machine->states) track.states.push_back(state.id);

        const std::set<std::uint32_t>& jumpers = jumpers_[track.entity];
        std::vector<MemberRow> rows;
        rows.reserve(members->count());
        std::vector<DriftRow> drifts;
        for (const std::uint32_t slot : SlotFinder(members->indexes()).inOrder()) {
            const Instance& member = set->instances[slot];
            const std::string_view state = members->stateId(slot);

            const int flags = (member.isHidden ? MemberRow::Hidden : 0) |
                              (member.isVisible || member.isHidden ? 0 : MemberRow::Invisible) |
                              (jumpers.contains(member.index) ? MemberRow::Jumped : 0) |
                              (members->perch(slot) ? MemberRow::Perched : 0);
            if (const Vec3 drift = members->drift(slot); drift != Vec3(0))
                drifts.push_back({member.index, members->velocity(slot), drift});
            rows.push_back(
                {member.index, member.pose.origin, member.velocity, members->rotation(slot), member.clips[0].phase,
                 bytesOfColor(member.color), std::uint8_t(flags), glm::packHalf1x16(scaled.instances[slot].size),
                 std::uint16_t(state.empty() ? 0 : numberInList(track.states, std::string(state))),
                 numberOf(member.clips[0]), numberOf(member.clips[1]),
                 std::uint8_t(std::lround(member.clips[1].phase * 256)), byteOfShare(member.clips[1].weight)});
        }
        rows_[at] = TrackRows(rows);
        if (!drifts.empty()) {
            const std::size_t own = trackOf(frame.entity(entity), CacheTrack::Kind::Drift);
            rows_[own] = TrackRows(drifts);
        }

        // Keys can resize the mesh, and a walker is resized about its feet. A member's row tells neither.
        const AffineTransform local = meshes_.addSet(at, *set, frame.entity(entity));
        const auto originOf = [](const Instance& instance) { return instance.pose.origin; };
        if (only_->isMembersOnly ||
            (isIdentity(local) && std::ranges::equal(set->instances, scaled.instances, {}, originOf, originOf)))
            return;
        const std::size_t drawn = trackOf(frame.entity(entity), CacheTrack::Kind::Appearance);
        description_.tracks[drawn].clips = description_.tracks[at].clips;
        addDrawn(frame, scaled, local, drawn);
    }

    /// What the entity draws on members, other than its own members themselves.
    void addRiders(const Frame& frame, EntityIndex entity) {
        const auto add = [&](const std::optional<InstanceSet>& set, CacheTrack::Kind kind) {
            if (!set) return;
            const std::size_t at = trackOf(frame.entity(entity), kind);
            addDrawn(frame, *set, meshes_.addSet(at, *set, frame.entity(entity)), at);
        };
        const Components& has = *frame.entity(entity).components;
        if (!has.hasMembers()) add(presenter_.appearanceOf(frame, entity), CacheTrack::Kind::Appearance);
        if (has.obstacle && has.obstacle->visible)
            add(presenter_.obstacleOf(frame, entity), CacheTrack::Kind::Obstacle);
    }

    /// `local` is from the space of the track's mesh to that of an instance.
    void addDrawn(const Frame& frame, const InstanceSet& set, const AffineTransform& local, std::size_t at) {
        ClipNumbers numberOf(set, description_.tracks[at]);
        const std::set<std::uint32_t>& jumpers =
            jumpers_[frame.entity(frame.entity(set.entity).attachment.carrier.value_or(set.entity)).id];

        std::vector<DrawnRow> rows;
        for (const Instance* instance : inOrderOfIndexes(set)) {
            if (!instance->isVisible) continue;
            const Trs trs = Trs::of(instance->scaledPose() * local);
            const auto& [first, second] = instance->clips;
            rows.push_back({instance->index,
                            trs.position,
                            instance->velocity,
                            {trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w},
                            first.phase,
                            bytesOfColor(instance->color),
                            std::uint8_t(jumpers.contains(instance->index) ? MemberRow::Jumped : 0),
                            trs.scale,
                            numberOf(first),
                            numberOf(second),
                            std::uint8_t(std::lround(second.phase * 256)),
                            byteOfShare(second.weight)});
        }
        rows_[at] = TrackRows(rows);
    }

    void addParticles(const Frame& frame, EntityIndex entity, const Emitter& emitter) {
        std::vector<ParticleRow> rows;
        for (const SeenParticle& one : seenParticles(frame, entity))
            rows.push_back({std::bit_cast<std::array<std::uint32_t, 2>>(one.birthNumber),
                            one.position,
                            one.velocity,
                            one.size,
                            {one.color.r, one.color.g, one.color.b, one.color.a},
                            one.rotation,
                            std::uint32_t(one.frame)});
        const std::size_t at = trackOf(frame.entity(entity), CacheTrack::Kind::Particles);
        meshes_.addParticles(at, emitter);
        rows_[at] = TrackRows(rows);
    }

    void addCloth(const Frame& frame, EntityIndex entity) {
        const std::size_t at = trackOf(frame.entity(entity), CacheTrack::Kind::Cloth);
        meshes_.addCloth(at, frame.entity(entity));
        ClothSurface cloth = clothSurfaceOf(frame, entity);
        // Keys can change its resolution, and a mesh keeps one.
        if (const glm::ivec2 size(description_.tracks[at].grid[0], description_.tracks[at].grid[1]);
            !cloth.positions.empty() && cloth.size != size)
            cloth = {entity, size, resampled(cloth.positions, cloth.size, size),
                     resampled(cloth.normals, cloth.size, size)};
        std::vector<VertexRow> rows(cloth.positions.size());
        for (std::size_t vertex = 0; vertex < rows.size(); ++vertex)
            rows[vertex] = {cloth.positions[vertex], unitOr(cloth.normals[vertex], modelFront)};
        rows_[at] = TrackRows(rows);
    }

    void addCamera(const Frame& frame, EntityIndex entity) {
        const std::size_t at = trackOf(frame.entity(entity), CacheTrack::Kind::Camera);
        const Camera lens = frame.world().parameters().lensOf(entity);
        const AffineTransform eye = View::through(frame.placeOf(entity), {}, {}).eye;
        rows_[at] = TrackRows(std::vector<CameraRow>{
            {eye.origin, quaternionOf(eye), description_.tracks[at].isOrthographic ? lens.height : lens.fieldOfView,
             lens.focus, lens.aperture.value_or(0), lens.shutter,
             cuts_.contains(frame.entity(entity).id) ? std::uint32_t{MemberRow::Jumped} : 0U}});
    }

    const EntityFilter* only_;
    ExportSink* sink_;
    const World* world_;
    CacheMeshes meshes_;
    Presenter presenter_;
    CacheDescription description_;
    CacheDescription described_;  ///< As it was last written.
    std::map<std::pair<std::string, CacheTrack::Kind>, std::size_t> trackOf_;
    std::vector<TrackRows> rows_;  ///< Of the frame in hand, by track.
    // Since the last frame, by entity id.
    std::map<std::string, std::set<std::uint32_t>> jumpers_;
    std::set<std::string> cuts_;
    std::vector<std::uint64_t> frameOffsets_;
    std::uint64_t written_ = 0;
    CacheTail tail_;
};

}  // namespace

Result<CacheBake> writeCache(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink) {
    const SampleTimes times(range, runner.world().scene().settings.tickRate);
    if (times.count() == 0) return emptyRangeProblem();
    CacheWriter writer(times, range, runner.world(), only, sink);
    std::int64_t noted = runner.world().tick();
    const auto afterTick = [&](const World& world) {
        if (std::exchange(noted, world.tick()) != world.tick() && world.tick() > range.from)
            writer.noteJumps(Frame(world));
        sink.report(shareRun(world, range.last));
        return true;
    };
    bake(
        runner, range,
        [&](const Frame& frame, double time) {
            writer.add(frame, time);
            return true;
        },
        afterTick);
    if (const std::optional<Problem> excess = writer.excess()) return *excess;
    writer.finish();
    Omissions omissions(runner.world().scene(), only);
    omissions.addFor("scenery and lights, which a .glb or a .usda holds",
                     [](const ResolvedEntity& entity) { return entity->light || isScenery(entity); });
    omissions.addFor("changes of a material other than its members' colors", [](const ResolvedEntity& entity) {
        constexpr std::array fields{"appearance.roughness", "appearance.metalness", "appearance.opacity",
                                    "appearance.emission"};
        return entity.hasKeysFor("cloth.color") ||
               (entity.attachment.carrier &&
                std::ranges::any_of(fields, [&](const char* field) { return entity.hasKeysFor(field); }));
    });
    omissions.addFor("events and counters, which a .csv holds",
                     [](const ResolvedEntity& entity) { return entity->hasMind(); });
    omissions.addFor("sound, which a .wav holds", &ResolvedEntity::isAudible);
    return CacheBake{writer.meshes(), {omissions.list(), runner.world().problems()}};
}

}  // namespace covey
