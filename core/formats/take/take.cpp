#include "core/formats/take/take.h"

#include "core/formats/take/surface.h"
#include "core/present/presenter.h"
#include "core/sim/drape.h"

namespace covey {

static_assert(sizeof(Actor) == 88 && sizeof(Aim) == 64 && sizeof(Take::Spray::Speck) == 56,
              "a Reel compares their bytes, so they must have no padding");

/// Adds moments to a Take. It goes by ids, since recorded edits may add, remove and reshape entities on the way.
class Take::Recorder {
public:
    Recorder(Take& take, Runner& runner, bool hasParticles, Outlet& outlet)
        : take_(&take), runner_(&runner), outlet_(&outlet), hasParticles_(hasParticles) {
        const DrawList start = presenter_.present(Frame(runner.world()), false);
        take.hasGround = start.scene().settings.ground;
        if (!start.scene().camera) take.rigs.push_back({Fixture::standInCamera(start), Reel<Aim>(outlet)});
        match(start);
        if (start.lights.empty()) take.rigs.push_back({Fixture::standInLight(), Reel<Aim>(outlet)});
    }

    void run(const std::function<bool(double)>& goesOn) {
        bake(
            *runner_, take_->range,
            [&](const Frame& frame, double /*time*/) {
                add(frame);
                return goesOn(shareRun(frame.world(), take_->range.last));
            },
            [&](const World& world) {
                noteJumps(Frame(world));
                return goesOn(shareRun(world, take_->range.last));
            });
    }

private:
    /// The position in `tracks` of the first of the entity's that `fits`, or else of a new one, which has missed the
    /// moments so far.
    template <class Track, class Fits, class Make>
    std::size_t trackOf(std::vector<Track>& tracks, std::multimap<EntityIndex, std::size_t>& known, EntityIndex entity,
                        const Fits& fits, const Make& make) {
        for (auto [at, end] = known.equal_range(entity); at != end; ++at)
            if (fits(tracks[at->second])) return at->second;
        tracks.push_back(make());
        return known.emplace(entity, tracks.size() - 1)->second;
    }

    template <class Item>
    Reel<Item> lateReel(std::span<const Item> meanwhile = {}) const {
        Reel<Item> reel(*outlet_);
        for (std::size_t moment = 0; moment < moment_; ++moment) reel.add(meanwhile);
        return reel;
    }

    /// Finds or makes a track for each thing of this version of the scene.
    void match(const DrawList& list) {
        scene_ = list.parameters.sharedScene();
        listed_.clear();
        for (EntityIndex index = 0; index < list.poses.size(); ++index) {
            const auto [known, isNew] = byId_.try_emplace(list.entity(index).id, take_->entities.size());
            if (isNew) take_->entities.push_back(list.entity(index));
            listed_.push_back(known->second);
        }
        sources_ = {};
        for (std::size_t at = 0; at < list.sets.size(); ++at) matchSet(list, at);
        for (std::size_t at = 0; at < list.cloths.size(); ++at) matchCloth(list, at);
        for (std::size_t at = 0; hasParticles_ && at < list.particles.size(); ++at) {
            const EntityIndex entity = listed_[list.particles[at].entity];
            sources_.sprays[trackOf(
                take_->sprays, spraysOf_, entity, [](const Spray& /*any*/) { return true; },
                [&] { return Spray{entity, lateReel<Spray::Speck>()}; })] = at;
        }
        // The scene's camera comes first.
        if (scene_->camera) matchCamera(list, *scene_->camera);
        for (EntityIndex index = 0; index < list.poses.size(); ++index) matchCamera(list, index);
        for (std::size_t at = 0; at < list.lights.size(); ++at) {
            const auto& [entity, light, eye] = list.lights[at];
            sources_.rigs[rigOf(entity, Fixture::kindOf(light), aimOf(eye, light))] = at;
        }
    }

    void matchSet(const DrawList& list, std::size_t at) {
        const InstanceSet& set = list.sets[at];
        const std::optional<Obstacle>& obstacle = list.entity(set.entity)->obstacle;
        if (set.source == InstanceSet::Source::SlingBands ||
            (set.source == InstanceSet::Source::Obstacle && obstacle && !obstacle->visible))
            return;
        const auto make = [&] {
            Troupe troupe{Role(set, listed_[set.entity]), lateReel<Actor>()};
            if (const ResolvedEntity* carrier = set.carrier ? &list.entity(*set.carrier) : nullptr;
                carrier && !carrier->isSpawned) {
                troupe.ownMembers = (*carrier)->members();
                troupe.startsWhole = !(*carrier)->spawner.value_or(Spawner{}).rate;
            }
            return troupe;
        };
        sources_.troupes[trackOf(
            take_->troupes, troupesOf_, listed_[set.entity],
            [&](const Troupe& troupe) { return troupe.role.fits(set); }, make)] = at;
    }

    void matchCloth(const DrawList& list, std::size_t at) {
        const EntityIndex entity = listed_[list.cloths[at].entity];
        const auto make = [&] {
            const Cloth cloth = list.entity(list.cloths[at].entity)->cloth.value_or(Cloth{});
            Model::Material material{.image = cloth.image.empty() ? nullptr : outlet_->pngOf(cloth.image)};
            material.isCutOut = material.image != nullptr;
            if (!material.image) material.color = {linearOf(cloth.color), 1};
            return Sheet{entity, cloth, material, lateReel<Sheet::Vertex>()};
        };
        sources_
            .sheets[trackOf(take_->sheets, sheetsOf_, entity, [](const Sheet& /*any*/) { return true; }, make)] = at;
    }

    void matchCamera(const DrawList& list, EntityIndex entity) {
        if (const std::optional<Camera>& camera = list.entity(entity)->camera)
            sources_.rigs[rigOf(entity, Fixture::kindOf(*camera), aimOf(list.poses[entity].eye, *camera))] = entity;
    }

    std::size_t rigOf(EntityIndex entity, Fixture::Kind kind, Aim absent) {
        absent.intensity = 0;
        return trackOf(
            take_->rigs, rigsOf_, listed_[entity], [&](const Rig& rig) { return rig.fixture.kind == kind; },
            [&] { return Rig{{kind, listed_[entity], absent}, lateReel<Aim>({&absent, 1})}; });
    }

    /// A member may jump in a tick that no moment falls in.
    void noteJumps(const Frame& frame) {
        for (EntityIndex entity = 0; moment_ > 0 && entity < frame.scene().entities.size(); ++entity) {
            const std::optional<MemberView> members = frame.membersOf(entity);
            for (std::size_t slot = 0; members && slot < members->count(); ++slot)
                if (members->hasJumped(slot)) jumpers_[frame.entity(entity).id].insert(members->indexes()[slot]);
        }
    }

    bool hasJumped(const Frame& frame, EntityIndex carrier, std::uint32_t index) const {
        const auto found = jumpers_.find(frame.entity(carrier).id);
        return found != jumpers_.end() && found->second.contains(index);
    }

    bool hasCarrierJumped(const Frame& frame, EntityIndex entity) const {
        const std::optional<MemberView> members = frame.membersUnder(frame.entity(entity).mount);
        return members && members->count() > 0 &&
               hasJumped(frame, members->entity(), members->indexes()[members->leaderSlot()]);
    }

    /// Calls `add(track, source)` for each, with the position of its source if that is in the scene now.
    template <class Track, class Add>
    static void forEachTrack(std::vector<Track>& tracks, const std::map<std::size_t, std::size_t>& sources,
                             const Add& add) {
        for (std::size_t at = 0; at < tracks.size(); ++at) {
            const auto source = sources.find(at);
            add(tracks[at], source == sources.end() ? std::nullopt : std::optional(source->second));
        }
    }

    void add(const Frame& frame) {
        using Source = std::optional<std::size_t>;
        const DrawList list = presenter_.present(frame, hasParticles_);
        if (list.parameters.sharedScene() != scene_) match(list);
        forEachTrack(take_->troupes, sources_.troupes, [&](Troupe& troupe, Source at) {
            at ? addActors(frame, list.sets[*at], troupe) : troupe.actors.add({});
        });
        forEachTrack(take_->sheets, sources_.sheets, [&](Sheet& sheet, Source at) {
            at ? addVertices(frame, list.cloths[*at], sheet) : sheet.vertices.add({});
        });
        forEachTrack(take_->sprays, sources_.sprays, [&](Spray& spray, Source at) {
            at ? addSpecks(list.particles[*at], spray) : spray.specks.add({});
        });
        forEachTrack(take_->rigs, sources_.rigs, [&](Rig& rig, Source at) {
            at ? addAim(frame, list, *at, rig) : rig.aims.add({&rig.fixture.standIn, 1});
        });
        jumpers_.clear();
        take_->warnings = frame.world().overruns();
        ++moment_;
    }

    void addActors(const Frame& frame, const InstanceSet& set, Troupe& troupe) {
        std::vector<Actor> actors = troupe.role.actorsIn(set);
        for (Actor& actor : actors) {
            actor.hasJumped =
                set.carrier ? hasJumped(frame, *set.carrier, actor.index) : hasCarrierJumped(frame, set.entity);
            if (actor.index >= troupe.isSeen.size()) troupe.isSeen.resize(std::size_t{actor.index} + 1);
            troupe.seen += troupe.isSeen[actor.index] ? 0 : 1;
            troupe.isSeen[actor.index] = true;
            for (const Actor::Stroke& stroke : actor.strokes)
                if (stroke.weight > 0) troupe.clips.insert(stroke.clip);
            if (std::ranges::count(troupe.colors, actor.color) > 0) continue;
            troupe.hasMoreColors = troupe.colors.size() == mostColors;
            if (!troupe.hasMoreColors) troupe.colors.push_back(actor.color);
        }
        if (troupe.role.isShearedIn(set)) take_->sheared.insert(troupe.role.entity());
        troupe.actors.add(actors);
    }

    void addVertices(const Frame& frame, ClothSurface cloth, Sheet& sheet) const {
        // Keys can change its resolution, and a mesh keeps one.
        if (const glm::ivec2 size(sheet.cloth.columns, sheet.cloth.rows);
            !cloth.positions.empty() && cloth.size != size)
            cloth = {cloth.entity, size, resampled(cloth.positions, cloth.size, size),
                     resampled(cloth.normals, cloth.size, size)};
        std::vector<Sheet::Vertex> vertices;
        vertices.reserve(cloth.positions.size());
        for (std::size_t at = 0; at < cloth.positions.size(); ++at)
            vertices.push_back({cloth.positions[at] + 0.F, unitOr(cloth.normals[at], modelFront) + 0.F});
        if (hasCarrierJumped(frame, cloth.entity)) sheet.jumps.insert(moment_);
        sheet.vertices.add(vertices);
    }

    static void addSpecks(const ParticleSet& set, Spray& spray) {
        std::vector<Spray::Speck> specks;
        specks.reserve(set.particles.size());
        for (const SeenParticle& one : set.particles)
            specks.push_back(
                {one.birthNumber, one.position + 0.F, one.velocity + 0.F, one.size, one.color, one.rotation + 0.F});
        spray.specks.add(specks);
    }

    void addAim(const Frame& frame, const DrawList& list, std::size_t source, Rig& rig) const {
        const bool isCamera = rig.fixture.isCamera();
        const EntityIndex entity = isCamera ? source : list.lights[source].entity;
        Aim aim = isCamera ? aimOf(list.poses[entity].eye, list.entity(entity)->camera.value_or(Camera{}))
                           : aimOf(list.lights[source].eye, list.lights[source].light);
        rig.fixture.standIn = aim;
        rig.fixture.standIn.intensity = 0;
        aim.hasJumped = hasCarrierJumped(frame, entity);
        rig.aims.add({&aim, 1});
    }

    Take* take_;
    Runner* runner_;
    Outlet* outlet_;
    bool hasParticles_;
    Presenter presenter_;
    std::size_t moment_ = 0;
    std::map<std::string, std::set<std::uint32_t>>
        jumpers_;  ///< By id: the indexes of those that have since the last moment.

    // The positions of the Take's entities, and of each one's tracks.
    std::map<std::string, EntityIndex> byId_;
    std::multimap<EntityIndex, std::size_t> troupesOf_;
    std::multimap<EntityIndex, std::size_t> sheetsOf_;
    std::multimap<EntityIndex, std::size_t> spraysOf_;
    std::multimap<EntityIndex, std::size_t> rigsOf_;

    // For the present version of the scene:
    std::shared_ptr<const ResolvedScene> scene_;
    std::vector<EntityIndex> listed_;  ///< For each of its entities, the position in the Take's list.
    /// By track, the position in a DrawList's list of what feeds it. A camera's is its entity.
    struct {
        std::map<std::size_t, std::size_t> troupes;
        std::map<std::size_t, std::size_t> sheets;
        std::map<std::size_t, std::size_t> sprays;
        std::map<std::size_t, std::size_t> rigs;
    } sources_;
};

std::vector<Vec2> Take::Sheet::uvs() const {
    std::vector<Vec2> all;
    for (int row = 0; row < cloth.rows; ++row)
        for (int column = 0; column < cloth.columns; ++column)
            all.push_back(Vec2(column, row) / Vec2(cloth.columns - 1, cloth.rows - 1));
    return all;
}

Take::Take(Runner& start, const BakeRange& ticks, bool hasParticles, Outlet& out)
    : range(ticks),
      moments(ticks, start.world().scene().settings.tickRate),
      recorder_(std::make_unique<Recorder>(*this, start, hasParticles, out)) {}

Take::~Take() = default;

void Take::record(const std::function<bool(double)>& goesOn) { recorder_->run(goesOn); }

std::string Take::nameOf(const Fixture& fixture) const {
    if (fixture.entity) return entity(*fixture.entity).id;
    return fixture.isCamera() ? "camera" : "keyLight";
}

Problem emptyRangeProblem() { return {"", "no frame falls in the range; widen it, or keep more frames"}; }

}  // namespace covey
