#include "core/io/export/gltf/glb.h"

#include <fmt/format.h>

#include "core/io/export/bake/omissions.h"
#include "core/io/export/gltf/glb_cameras.h"
#include "core/io/export/gltf/glb_materials.h"
#include "core/io/export/gltf/glb_skeleton.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double glbRunShare = 0.8;

/// The instance sets that have the same vertices.
struct SharedGeometry {
    const Bake::BakedInstanceSet* first = nullptr;
    std::set<std::uint32_t> clips;  ///< All that any of them plays.
    std::size_t members = 0;

    bool keepsSkeletons() const {
        return members <= GlbSkeleton::mostMembers && GlbSkeleton::canPlay(first->prototype, clips);
    }
};

std::map<MeshPrototype::Key, SharedGeometry> sharedGeometriesOf(const Bake& baked) {
    std::map<MeshPrototype::Key, SharedGeometry> all;
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) {
        SharedGeometry& shared =
            all.try_emplace(instanceSet.prototype.key(), SharedGeometry{&instanceSet}).first->second;
        shared.clips.insert(instanceSet.clips.begin(), instanceSet.clips.end());
        shared.members += std::max(instanceSet.ownMembers, instanceSet.seen);
    }
    return all;
}

/// What is known of the file's size so far. Members that are there from the start count in every moment.
double reckonedBytes(const Bake& baked) {
    constexpr double nodeBytes = 1200;
    constexpr double keyBytes = sizeof(Vec3) + sizeof(glm::quat);
    constexpr double vertexBytes = 2 * sizeof(Vec3);
    constexpr double colorKeyBytes = sizeof(float) + sizeof(glm::vec4);
    const auto sampleTimes = double(baked.sampleTimes.count());
    double bytes = 0;
    // What the pose of one member takes at one moment.
    std::map<MeshPrototype::Key, double> poseBytes;
    for (const auto& [key, shared] : sharedGeometriesOf(baked)) {
        const MeshPrototype& prototype = shared.first->prototype;
        double targets = 0;
        if (shared.keepsSkeletons())
            poseBytes[key] = double(prototype.posedMesh().posedNodes.size()) * keyBytes;
        else
            for (const std::size_t clip : shared.clips) targets += double(prototype.blendedPosesIn(clip));
        poseBytes[key] += targets;
        bytes += double(prototype.posedMesh().rest.positions.size()) * vertexBytes * (2 + targets);
    }
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) {
        const double starters = instanceSet.startsWhole ? double(instanceSet.ownMembers) : 0;
        const auto changes = double(instanceSet.colorChanges);
        bytes += std::max(starters, double(instanceSet.seen)) * nodeBytes +
                 std::max(starters * sampleTimes, double(instanceSet.instanceSamples.items())) *
                     (keyBytes + poseBytes[instanceSet.prototype.key()]) +
                 (changes * colorKeyBytes + std::min(changes, double(instanceSet.seen)) * nodeBytes) *
                     double(instanceSet.prototype.posedMesh().sections.size());
    }
    // Each moment has a target, and a weight for every target.
    for (const Bake::ClothTrack& clothTrack : baked.clothTracks)
        bytes += sampleTimes * (double(clothTrack.cloth.vertices()) * vertexBytes + sampleTimes);
    for (const Bake::CameraOrLightTrack& cameraTrack : baked.cameraTracks)
        bytes += double(cameraTrack.eyeSamples.items()) * keyBytes;
    return bytes;
}

class GlbWriter {
public:
    GlbWriter(const Bake& baked, ExportSink& sink) : baked_(&baked), sink_(&sink), shared_(sharedGeometriesOf(baked)) {
        for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) members_ += instanceSet.seen;
    }

    void run() {
        for (const Bake::BakedInstanceSet& instanceSet : baked_->instanceSets)
            if (instanceSet.seen > 0) addInstanceSet(instanceSet);
        for (const Bake::ClothTrack& clothTrack : baked_->clothTracks)
            if (clothTrack.vertices.items() > 0) addClothTrack(clothTrack);
        for (const Bake::CameraOrLightTrack& track : baked_->cameraTracks) {
            const std::optional<EntityIndex> entity = track.cameraOrLight.entity;
            roots_.emplace_back(addGlbCameraOrLight(*baked_, track, entity ? nodeFor(*entity) : Value(), file_, clip_));
        }
        clip_.finish();
        file_.addScene(roots_);
        file_.writeTo(*sink_);
    }

private:
    Value nodeFor(EntityIndex index) const {
        const ResolvedEntity& entity = baked_->entity(index);
        return Value::Object{{"name", entity.label},
                             {"extras", Value::Object{{"entity", entity.id}, {"label", entity.label}}}};
    }

    void addInstanceSet(const Bake::BakedInstanceSet& instanceSet) {
        constexpr std::size_t mostSamplesAtOnce = 1'000'000;
        const ResolvedEntity& entity = baked_->entity(instanceSet.prototype.entity());
        Value group = nodeFor(instanceSet.prototype.entity());
        materials_.clear();
        const std::size_t atOnce = std::max<std::size_t>(
            mostSamplesAtOnce / std::clamp<std::size_t>(instanceSet.instanceSamples.items() / instanceSet.seen, 1,
                                                        baked_->sampleTimes.count()),
            1);
        for (std::size_t first = 0; first < instanceSet.isSeen.size();) {
            std::size_t end = first;
            for (std::size_t taken = 0; end < instanceSet.isSeen.size() && taken < atOnce; ++end)
                taken += instanceSet.isSeen[end];
            for (const auto& [index, samples] : samplesOf(instanceSet, first, end)) {
                if (!instanceSet.prototype.isOnMembers()) {
                    roots_.emplace_back(addMember(std::move(group), instanceSet, samples));
                    return;
                }
                const Value node = Value::Object{{"name", fmt::format("{}.{}", entity.label, index)},
                                                 {"extras", Value::Object{{"entity", entity.id}, {"index", index}}}};
                group.edit("children").editItems().emplace_back(addMember(node, instanceSet, samples));
            }
            first = end;
        }
        roots_.emplace_back(file_.add("nodes", std::move(group)));
    }

    /// By index. In an instance set that never changes, each has one.
    static std::map<std::uint32_t, std::vector<TimedSample>> samplesOf(const Bake::BakedInstanceSet& instanceSet,
                                                                       std::size_t first, std::size_t end) {
        std::map<std::uint32_t, std::vector<TimedSample>> samples;
        const auto add = [&](std::size_t moment, std::span<const InstanceSample> instanceSamples) {
            for (auto at = std::ranges::lower_bound(instanceSamples, first, {}, &InstanceSample::index);
                 at != instanceSamples.end() && at->index < end; ++at)
                samples[at->index].emplace_back(moment, *at);
        };
        if (instanceSet.instanceSamples.isStill())
            add(0, instanceSet.instanceSamples.latest());
        else
            instanceSet.instanceSamples.play(add);
        return samples;
    }

    /// Adds the node of one member, or of a piece of scenery, and returns its index.
    std::size_t addMember(Value node, const Bake::BakedInstanceSet& instanceSet,
                          const std::vector<TimedSample>& samples) {
        const SampleTimes once({}, 1);
        const SampleTimes& times = instanceSet.instanceSamples.isStill() ? once : baked_->sampleTimes;
        ColorTrack colors{{0, samples.front().second.color}};
        for (const auto& [moment, sample] : samples)
            if (sample.color != colors.rbegin()->second) colors[moment] = sample.color;
        // Members whose colors change alike share their materials.
        std::map<const Material*, std::size_t>& known = materials_[colors];
        const auto materialOf = [&](const Material& own) {
            const auto [place, isNew] = (instanceSet.look.tints(own) ? known : materials_[{}]).try_emplace(&own);
            if (isNew) place->second = addGlbMaterial(own, instanceSet.look, colors, baked_->sampleTimes, file_, clip_);
            return place->second;
        };

        const MeshPrototype::Key key = instanceSet.prototype.key();
        const SharedGeometry& shared = shared_.at(key);
        GlbMorphedMesh* morphed = nullptr;
        if (shared.keepsSkeletons()) {
            GlbSkeleton& skeleton = skeletons_.try_emplace(key, shared.first->prototype, file_).first->second;
            node.edit("children")
                .editItems()
                .emplace_back(skeleton.addCopy(node["name"].text(), samples, times, materialOf, clip_));
        } else if (!instanceSet.prototype.posedMesh().sections.empty()) {
            const std::string& name = baked_->entity(instanceSet.prototype.entity()).label;
            morphed = &meshes_.try_emplace(key, shared.first->prototype, shared.clips, name, file_).first->second;
            node.edit("mesh") = morphed->geometry.meshWith(materialOf);
        }
        GlbMotion motion(times);
        for (const auto& [moment, sample] : samples)
            motion.add(moment, sample.trs, morphed ? morphed->weightsOf(sample) : std::vector<float>(),
                       sample.hasJumped != 0);
        sink_->report(glm::mix(glbRunShare, 0.98, double(++membersDone_) / double(members_)));
        return clip_.addNode(std::move(node), std::move(motion));
    }

    void addClothTrack(const Bake::ClothTrack& clothTrack) {
        Material white = clothTrack.material;
        white.color = glm::vec4(1);
        const std::size_t material = addGlbMaterial(white, {}, clothTrack.colors, baked_->sampleTimes, file_, clip_);
        const GlbCloth cloth(clothTrack, baked_->entity(clothTrack.entity).label, material, file_);
        GlbMotion motion(baked_->sampleTimes);
        for (const auto& [moment, shape] : cloth.shapes) {
            std::vector<float> weights(cloth.targets);
            if (shape > 0) weights[shape - 1] = 1;
            motion.add(moment, {}, weights, clothTrack.jumps.contains(moment));
        }
        Value node = nodeFor(clothTrack.entity);
        node.edit("mesh") = cloth.mesh;
        roots_.emplace_back(clip_.addNode(std::move(node), std::move(motion)));
    }

    const Bake* baked_;
    ExportSink* sink_;
    GlbFile file_;
    GlbClip clip_{file_};
    Value::Array roots_;
    std::map<MeshPrototype::Key, SharedGeometry> shared_;
    std::map<MeshPrototype::Key, GlbMorphedMesh> meshes_;
    std::map<MeshPrototype::Key, GlbSkeleton> skeletons_;
    /// Of the instance set in hand, by a member's colors and the mesh's own material. No colors go with one that takes
    /// no tint.
    std::map<ColorTrack, std::map<const Material*, std::size_t>> materials_;
    std::size_t members_ = 0;
    std::size_t membersDone_ = 0;
};

}  // namespace

Result<BakeNotes> writeGlb(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink) {
    Bake baked(runner, range, only, Bake::Contents::Scenery, sink);
    const SampleTimes& sampleTimes = baked.sampleTimes;
    if (sampleTimes.count() == 0) return emptyRangeProblem();
    const auto fits = [&] { return reckonedBytes(baked) <= double(mostGlbBytes); };
    // A float has 24 bits, and a step between two moments needs a few.
    const bool canBeTimed =
        sampleTimes.count() == 1 ||
        sampleTimes.secondsOf(sampleTimes.count() - 1) < 0x1p21 * (sampleTimes.secondsOf(1) - sampleTimes.secondsOf(0));
    if (fits() && !canBeTimed)
        return Problem{"",
                       "a .glb cannot tell frames apart so late in a run; export a .usda, or fewer frames a second"};
    if (fits())
        baked.record([&](double share) {
            sink.report(share * glbRunShare);
            return fits();
        });
    if (!fits())
        return Problem{"", fmt::format("this bake needs {:.0f} MiB or more, and a .glb is limited to {} MiB; export a "
                                       ".usda, which has no limit, or fewer agents or frames",
                                       std::ceil(reckonedBytes(baked) / 0x1p20), mostGlbBytes >> 20U)};
    if (baked.instanceSets.empty() && baked.clothTracks.empty() && baked.cameraTracks.empty())
        return Problem{"", "what was chosen has no mesh, camera or light; particles need a .usda or a .covey-cache"};
    GlbWriter(baked, sink).run();
    Omissions omissions(baked);
    omissions.addFor("particles, which a .usda holds",
                     [](const ResolvedEntity& entity) { return entity->emitter.has_value(); });
    return BakeNotes{omissions.list(), baked.warnings};
}

}  // namespace covey
