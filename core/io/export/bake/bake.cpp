// Records one run for a writer. A run gives all things moment by moment, and glTF and USD want them thing by thing, so
// each entity's samples go to a track in a working file. Memory therefore does not grow with the length of the range.

#include "core/io/export/bake/bake.h"

#include "core/io/export/bake/surface.h"
#include "core/present/presenter.h"
#include "core/sim/cloth_state.h"

namespace covey {

static_assert(sizeof(InstanceSample) == 88 && sizeof(CameraOrLightSample) == 72 &&
                  sizeof(Bake::ParticleTrack::ParticlePoint) == 56,
              "a SampleTrack compares their bytes, so they must have no padding");

/// Adds moments to a Bake. It goes by ids, since recorded edits may add, remove and reshape entities on the way.
class Bake::Recorder {
public:
    Recorder(Bake& baked, Runner& runner, EntityFilter only, Contents contents, ExportSink& sink)
        : baked_(&baked),
          runner_(&runner),
          sink_(&sink),
          only_(std::move(only)),
          hasScenery_(contents != Contents::NothingElse),
          hasParticles_(contents == Contents::SceneryAndParticles) {
        const DrawList start = presenter_.present(Frame(runner.world()), false);
        baked.hasGround = start.scene().settings.ground;
        baked.aspect = start.scene().settings.aspect();
        baked.isWhole = only_.targets.empty();
        const bool hasStandIns = baked.isWhole && hasScenery_;
        if (hasStandIns && !start.scene().camera)
            baked.cameraTracks.push_back({CameraOrLight::standInCamera(start), SampleTrack<CameraOrLightSample>(sink)});
        match(start);
        if (hasStandIns && start.lights.empty() && start.scene().settings.environment.empty())
            baked.cameraTracks.push_back({CameraOrLight::standInLight(), SampleTrack<CameraOrLightSample>(sink)});
    }

    void run(const std::function<bool(double)>& goesOn) {
        bake(
            *runner_, baked_->range,
            [&](const Frame& frame, double /*time*/) {
                add(frame);
                return goesOn(shareRun(frame.world(), baked_->range.last));
            },
            [&](const World& world) {
                noteJumps(Frame(world));
                return goesOn(shareRun(world, baked_->range.last));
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
    SampleTrack<Item> lateTrack(std::span<const Item> meanwhile = {}) const {
        SampleTrack<Item> sampleTrack(*sink_);
        for (std::size_t moment = 0; moment < moment_; ++moment) sampleTrack.add(meanwhile);
        return sampleTrack;
    }

    /// Finds or makes a track for each thing of this version of the scene.
    void match(const DrawList& list) {
        scene_ = list.parameters.sharedScene();
        listed_.clear();
        const std::vector<bool> passes = only_.passesIn(*scene_);
        for (EntityIndex index = 0; index < list.poses.size(); ++index) {
            const auto [known, isNew] = byId_.try_emplace(list.entity(index).id, baked_->entities.size());
            if (isNew) {
                baked_->entities.push_back(list.entity(index));
                baked_->passes.push_back(passes[index]);
            }
            listed_.push_back(known->second);
        }
        sources_ = {};
        for (std::size_t at = 0; at < list.sets.size(); ++at)
            if (passes[list.sets[at].entity] && (hasScenery_ || list.sets[at].carrier)) matchSet(list, at);
        for (std::size_t at = 0; at < list.cloths.size(); ++at)
            if (passes[list.cloths[at].entity]) matchCloth(list, at);
        for (std::size_t at = 0; hasParticles_ && at < list.particles.size(); ++at) {
            if (!passes[list.particles[at].entity]) continue;
            const EntityIndex entity = listed_[list.particles[at].entity];
            sources_.particleTracks[trackOf(
                baked_->particleTracks, particleTracksOf_, entity, [](const ParticleTrack& /*any*/) { return true; },
                [&] { return ParticleTrack{entity, lateTrack<ParticleTrack::ParticlePoint>()}; })] = at;
        }
        if (hasScenery_) matchCamerasAndLights(list, passes);
    }

    void matchCamerasAndLights(const DrawList& list, const std::vector<bool>& passes) {
        // The scene's camera comes first.
        if (scene_->camera && passes[*scene_->camera]) matchCamera(list, *scene_->camera);
        for (EntityIndex index = 0; index < list.poses.size(); ++index)
            if (passes[index]) matchCamera(list, index);
        for (std::size_t at = 0; at < list.lights.size(); ++at) {
            const auto& [entity, light, eye] = list.lights[at];
            if (!passes[entity]) continue;
            sources_.cameraTracks[cameraTrackOf(entity, CameraOrLight::kindOf(light), eyeSampleOf(eye, light))] = at;
        }
    }

    void matchSet(const DrawList& list, std::size_t at) {
        const InstanceSet& set = list.sets[at];
        const std::optional<Obstacle>& obstacle = list.entity(set.entity)->obstacle;
        if (set.source == InstanceSet::Source::SlingBands ||
            (set.source == InstanceSet::Source::Obstacle && obstacle && !obstacle->visible))
            return;
        const auto make = [&] {
            const ResolvedEntity* carrier = set.carrier ? &list.entity(*set.carrier) : nullptr;
            BakedInstanceSet instanceSet{MeshPrototype(set, listed_[set.entity], carrier ? (*carrier)->members() : 1),
                                         lateTrack<InstanceSample>()};
            if (carrier && !carrier->isSpawned) {
                instanceSet.ownMembers = (*carrier)->members();
                instanceSet.startsWhole = !(*carrier)->spawner.value_or(Spawner{}).rate;
            }
            instanceSet.look = BakedLook(set, *sink_);
            return instanceSet;
        };
        sources_.instanceSets[trackOf(
            baked_->instanceSets, instanceSetsOf_, listed_[set.entity],
            [&](const BakedInstanceSet& instanceSet) { return instanceSet.prototype.fits(set); }, make)] = at;
    }

    void matchCloth(const DrawList& list, std::size_t at) {
        const EntityIndex entity = listed_[list.cloths[at].entity];
        const auto make = [&] {
            const Cloth cloth = list.entity(list.cloths[at].entity)->cloth.value_or(Cloth{});

            return ClothTrack{entity, cloth, bakedClothMaterial(list.entity(list.cloths[at].entity), *sink_),
                              lateTrack<ClothTrack::Vertex>()};
        };
        sources_.clothTracks[trackOf(
            baked_->clothTracks, clothTracksOf_, entity, [](const ClothTrack& /*any*/) { return true; }, make)] = at;
    }

    void matchCamera(const DrawList& list, EntityIndex entity) {
        if (const std::optional<Camera>& camera = list.entity(entity)->camera)
            sources_.cameraTracks[cameraTrackOf(entity, CameraOrLight::kindOf(*camera),
                                                eyeSampleOf(list.poses[entity].eye, list.parameters.lensOf(entity)))] =
                entity;
    }

    std::size_t cameraTrackOf(EntityIndex entity, CameraOrLight::Kind kind, CameraOrLightSample absent) {
        absent.intensity = 0;
        return trackOf(
            baked_->cameraTracks, cameraTracksOf_, listed_[entity],
            [&](const CameraOrLightTrack& cameraTrack) { return cameraTrack.cameraOrLight.kind == kind; },
            [&] {
                return CameraOrLightTrack{{kind, listed_[entity], absent},
                                          lateTrack<CameraOrLightSample>({&absent, 1})};
            });
    }

    /// A member may jump in a tick that no moment falls in.
    void noteJumps(const Frame& frame) {
        for (EntityIndex entity = 0; moment_ > 0 && entity < frame.scene().entities.size(); ++entity) {
            if (frame.entity(entity).attachment.hasJumped) cuts_.insert(frame.entity(entity).id);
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
        if (cuts_.contains(frame.entity(entity).id)) return true;
        const std::optional<MemberView> members = frame.membersUnder(frame.entity(entity).attachment);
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
        forEachTrack(baked_->instanceSets, sources_.instanceSets, [&](BakedInstanceSet& instanceSet, Source at) {
            at ? addInstanceSamples(frame, list.sets[*at], instanceSet) : instanceSet.instanceSamples.add({});
        });
        forEachTrack(baked_->clothTracks, sources_.clothTracks, [&](ClothTrack& clothTrack, Source at) {
            at ? addVertices(frame, list.cloths[*at], clothTrack) : clothTrack.vertices.add({});
        });
        forEachTrack(baked_->particleTracks, sources_.particleTracks, [&](ParticleTrack& particleTrack, Source at) {
            at ? addParticlePoints(list.particles[*at], particleTrack) : particleTrack.points.add({});
        });
        forEachTrack(baked_->cameraTracks, sources_.cameraTracks, [&](CameraOrLightTrack& cameraTrack, Source at) {
            at ? addEyeSample(frame, list, *at, cameraTrack)
               : cameraTrack.eyeSamples.add({&cameraTrack.cameraOrLight.standIn, 1});
        });
        jumpers_.clear();
        cuts_.clear();
        baked_->warnings = frame.world().problems();
        ++moment_;
    }

    void addInstanceSamples(const Frame& frame, const InstanceSet& set, BakedInstanceSet& instanceSet) {
        std::vector<InstanceSample> instanceSamples = instanceSet.prototype.samplesIn(set);
        for (InstanceSample& instanceSample : instanceSamples) {
            instanceSample.hasJumped = set.carrier ? hasJumped(frame, *set.carrier, instanceSample.index)
                                                   : hasCarrierJumped(frame, set.entity);
            if (instanceSample.index >= instanceSet.isSeen.size()) {
                instanceSet.isSeen.resize(std::size_t{instanceSample.index} + 1);
                instanceSet.lastColors.resize(instanceSet.isSeen.size());
            }
            const std::uint32_t lastColor =
                std::exchange(instanceSet.lastColors[instanceSample.index], instanceSample.color);
            if (instanceSet.isSeen[instanceSample.index] && lastColor != instanceSample.color)
                ++instanceSet.colorChanges;
            instanceSet.seen += instanceSet.isSeen[instanceSample.index] ? 0 : 1;
            instanceSet.isSeen[instanceSample.index] = true;
            for (const InstanceSample::ClipWeight& played : instanceSample.clips)
                if (played.weight > 0) instanceSet.clips.insert(played.clip);
        }
        instanceSet.mostAtOnce = std::max(instanceSet.mostAtOnce, instanceSamples.size());
        instanceSet.look.follow(moment_, set);
        if (instanceSet.prototype.isShearedIn(set)) baked_->sheared.insert(instanceSet.prototype.entity());
        instanceSet.instanceSamples.add(instanceSamples);
    }

    void addVertices(const Frame& frame, ClothSurface cloth, ClothTrack& clothTrack) const {
        // Keys can change its resolution, and a mesh keeps one.
        if (const glm::ivec2 size(clothTrack.cloth.columns, clothTrack.cloth.rows);
            !cloth.positions.empty() && cloth.size != size)
            cloth = {cloth.entity, size, resampled(cloth.positions, cloth.size, size),
                     resampled(cloth.normals, cloth.size, size)};
        std::vector<ClothTrack::Vertex> vertices;
        vertices.reserve(cloth.positions.size());
        for (std::size_t at = 0; at < cloth.positions.size(); ++at)
            vertices.push_back({cloth.positions[at] + 0.F, unitOr(cloth.normals[at], modelFront) + 0.F});
        if (hasCarrierJumped(frame, cloth.entity)) clothTrack.jumps.insert(moment_);
        const std::uint32_t color = clothTrack.material.textures[Material::BaseColor]
                                        ? 0xffffff
                                        : rgbOf(frame.entity(cloth.entity)->cloth.value_or(Cloth{}).color);
        if (clothTrack.colors.empty() || clothTrack.colors.rbegin()->second != color)
            clothTrack.colors[moment_] = color;
        clothTrack.vertices.add(vertices);
    }

    static void addParticlePoints(const ParticleSet& set, ParticleTrack& particleTrack) {
        std::vector<ParticleTrack::ParticlePoint> points;
        points.reserve(set.particles.size());
        for (const SeenParticle& one : set.particles)
            points.push_back(
                {one.birthNumber, one.position + 0.F, one.velocity + 0.F, one.size, one.color, one.rotation + 0.F});
        particleTrack.points.add(points);
    }

    void addEyeSample(const Frame& frame, const DrawList& list, std::size_t source,
                      CameraOrLightTrack& cameraTrack) const {
        const bool isCamera = cameraTrack.cameraOrLight.isCamera();
        const EntityIndex entity = isCamera ? source : list.lights[source].entity;
        CameraOrLightSample eyeSample = isCamera ? eyeSampleOf(list.poses[entity].eye, list.parameters.lensOf(entity))
                                                 : eyeSampleOf(list.lights[source].eye, list.lights[source].light);
        cameraTrack.cameraOrLight.standIn = eyeSample;
        cameraTrack.cameraOrLight.standIn.intensity = 0;
        eyeSample.hasJumped = hasCarrierJumped(frame, entity);
        cameraTrack.eyeSamples.add({&eyeSample, 1});
    }

    Bake* baked_;
    Runner* runner_;
    ExportSink* sink_;
    EntityFilter only_;
    bool hasScenery_;  ///< With cameras and lights.
    bool hasParticles_;
    Presenter presenter_;
    std::size_t moment_ = 0;
    /// By entity id: the members that have jumped since the last sample.
    std::map<std::string, std::set<std::uint32_t>> jumpers_;
    std::set<std::string> cuts_;  ///< The ids of those whose keys have jumped since then.

    // The positions of the Bake's entities, and of each one's tracks.
    std::map<std::string, EntityIndex> byId_;
    std::multimap<EntityIndex, std::size_t> instanceSetsOf_;
    std::multimap<EntityIndex, std::size_t> clothTracksOf_;
    std::multimap<EntityIndex, std::size_t> particleTracksOf_;
    std::multimap<EntityIndex, std::size_t> cameraTracksOf_;

    // For the present version of the scene:
    std::shared_ptr<const ResolvedScene> scene_;
    std::vector<EntityIndex> listed_;  ///< For each of its entities, the position in the Bake's list.
    /// By track, the position in a DrawList's list of what feeds it. A camera's is its entity.
    struct {
        std::map<std::size_t, std::size_t> instanceSets;
        std::map<std::size_t, std::size_t> clothTracks;
        std::map<std::size_t, std::size_t> particleTracks;
        std::map<std::size_t, std::size_t> cameraTracks;
    } sources_;
};

PosedMesh::Shape Bake::ClothTrack::shapeOf(std::span<const Vertex> vertices) {
    PosedMesh::Shape shape;
    for (const auto& [position, normal] : vertices) {
        shape.positions.push_back(position);
        shape.normals.push_back(normal);
    }
    return shape;
}

std::vector<Vec2> Bake::ClothTrack::uvs() const {
    std::vector<Vec2> all;
    for (int row = 0; row < cloth.rows; ++row)
        for (int column = 0; column < cloth.columns; ++column)
            all.push_back(Vec2(column, row) / Vec2(cloth.columns - 1, cloth.rows - 1));
    return all;
}

Bake::Bake(Runner& start, const BakeRange& ticks, const EntityFilter& only, Contents contents, ExportSink& out)
    : range(ticks),
      sampleTimes(ticks, start.world().scene().settings.tickRate),
      recorder_(std::make_unique<Recorder>(*this, start, only, contents, out)) {}

Bake::~Bake() = default;

void Bake::record(const std::function<bool(double)>& goesOn) { recorder_->run(goesOn); }

std::string Bake::nameOf(const CameraOrLight& cameraOrLight) const {
    if (cameraOrLight.entity) return entity(*cameraOrLight.entity).label;
    return cameraOrLight.isCamera() ? "camera" : "keyLight";
}

Problem emptyRangeProblem() { return {"", "no frame falls in the range; widen it, or keep more frames"}; }

}  // namespace covey
