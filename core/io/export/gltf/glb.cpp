#include "core/io/export/gltf/glb.h"

#include <fmt/format.h>

#include "core/base/version.h"
#include "core/io/export/bake/omissions.h"
#include "core/io/export/gltf/glb_clip.h"
#include "core/io/export/gltf/glb_meshes.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double glbRunShare = 0.8;

/// What is known of the file's size so far. Members that are there from the start count in every moment.
double reckonedBytes(const Bake& baked) {
    constexpr double nodeBytes = 1200;
    constexpr double keyBytes = sizeof(Vec3) + sizeof(glm::quat);
    constexpr double vertexBytes = 2 * sizeof(Vec3);
    const auto sampleTimes = double(baked.sampleTimes.count());
    double bytes = 0;
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) {
        const double starters = instanceSet.startsWhole ? double(instanceSet.ownMembers) : 0;
        double targets = 0;
        for (const std::size_t clip : instanceSet.clips)
            targets += double(GlbMesh::targetsIn(instanceSet.prototype, clip));
        bytes += std::max(starters, double(instanceSet.seen)) * nodeBytes +
                 std::max(starters * sampleTimes, double(instanceSet.instanceSamples.items())) * (keyBytes + targets) +
                 double(instanceSet.prototype.posedMesh().rest.positions.size()) * vertexBytes * (2 + targets);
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
    GlbWriter(const Bake& baked, ExportSink& sink) : baked_(&baked), sink_(&sink), omissions_(baked) {
        for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) instanceSamples_ += instanceSet.seen;
    }

    std::vector<std::string> run() {
        file_.json().edit("asset") =
            Value::Object{{"version", "2.0"}, {"generator", fmt::format("Covey {}", version())}};
        for (const Bake::BakedInstanceSet& instanceSet : baked_->instanceSets)
            if (instanceSet.seen > 0) addInstanceSet(instanceSet);
        for (const Bake::ClothTrack& clothTrack : baked_->clothTracks)
            if (clothTrack.vertices.items() > 0) addClothTrack(clothTrack);
        for (const Bake::CameraOrLightTrack& cameraTrack : baked_->cameraTracks) addCameraTrack(cameraTrack);
        clip_.finish();
        file_.json().edit("scene") = file_.add("scenes", Value::Object{{"nodes", roots_}});
        file_.json().edit("extensionsUsed").editItems().emplace_back(lightsExtension);
        file_.json().edit("extensions").edit(lightsExtension).edit("lights") = lights_;
        file_.writeTo(*sink_);
        omissions_.addFor("particles, which a .usda holds",
                          [](const ResolvedEntity& entity) { return entity->emitter.has_value(); });
        return omissions_.list();
    }

private:
    static constexpr std::string_view lightsExtension = "KHR_lights_punctual";

    /// An instance sample, and when.
    using TimedSample = std::pair<std::size_t, InstanceSample>;

    Value nodeFor(EntityIndex index) const {
        const ResolvedEntity& entity = baked_->entity(index);
        return Value::Object{{"name", entity.id},
                             {"extras", Value::Object{{"entity", entity.id}, {"label", entity.label}}}};
    }

    void addInstanceSet(const Bake::BakedInstanceSet& instanceSet) {
        constexpr std::size_t mostCuesAtOnce = 1'000'000;
        const std::string& id = baked_->entity(instanceSet.prototype.entity()).id;
        GlbMesh posedMesh(instanceSet, id, file_);
        Value group = nodeFor(instanceSet.prototype.entity());
        const std::size_t atOnce = std::max<std::size_t>(
            mostCuesAtOnce / std::clamp<std::size_t>(instanceSet.instanceSamples.items() / instanceSet.seen, 1,
                                                     baked_->sampleTimes.count()),
            1);
        for (std::size_t first = 0; first < instanceSet.isSeen.size();) {
            std::size_t end = first;
            for (std::size_t taken = 0; end < instanceSet.isSeen.size() && taken < atOnce; ++end)
                taken += instanceSet.isSeen[end];
            for (const auto& [index, cues] : cuesOf(instanceSet, first, end)) {
                if (!instanceSet.prototype.isOnMembers()) {
                    roots_.emplace_back(addInstanceSample(std::move(group), instanceSet, cues, posedMesh));
                    return;
                }
                const Value node = Value::Object{{"name", fmt::format("{}.{}", id, index)},
                                                 {"extras", Value::Object{{"entity", id}, {"index", index}}}};
                group.edit("children").editItems().emplace_back(addInstanceSample(node, instanceSet, cues, posedMesh));
            }
            first = end;
        }
        roots_.emplace_back(file_.add("nodes", std::move(group)));
    }

    /// By index. An instance set that never changes has one cue each.
    static std::map<std::uint32_t, std::vector<TimedSample>> cuesOf(const Bake::BakedInstanceSet& instanceSet,
                                                                    std::size_t first, std::size_t end) {
        std::map<std::uint32_t, std::vector<TimedSample>> cues;
        const auto add = [&](std::size_t moment, std::span<const InstanceSample> instanceSamples) {
            for (auto at = std::ranges::lower_bound(instanceSamples, first, {}, &InstanceSample::index);
                 at != instanceSamples.end() && at->index < end; ++at)
                cues[at->index].emplace_back(moment, *at);
        };
        if (instanceSet.instanceSamples.isStill())
            add(0, instanceSet.instanceSamples.latest());
        else
            instanceSet.instanceSamples.play(add);
        return cues;
    }

    std::size_t addInstanceSample(Value node, const Bake::BakedInstanceSet& instanceSet,
                                  const std::vector<TimedSample>& cues, GlbMesh& posedMesh) {
        const SampleTimes once({}, 1);
        GlbMotion motion(instanceSet.instanceSamples.isStill() ? once : baked_->sampleTimes);
        const std::uint32_t color = cues.front().second.color;
        for (const auto& [moment, instanceSample] : cues) {
            motion.add(moment, instanceSample.trs, posedMesh.weightsOf(instanceSample), instanceSample.hasJumped != 0);
            if (instanceSample.color != color)
                omissions_.add("changes of color, which a .usda holds", instanceSet.prototype.entity());
        }
        if (!instanceSet.prototype.posedMesh().sections.empty()) node.edit("mesh") = posedMesh.meshIn(color);
        sink_->report(glm::mix(glbRunShare, 0.98, double(++samplesDone_) / double(instanceSamples_)));
        return clip_.addNode(std::move(node), std::move(motion));
    }

    void addClothTrack(const Bake::ClothTrack& clothTrack) {
        const GlbCloth cloth(clothTrack, baked_->entity(clothTrack.entity).id, file_);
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

    void addCameraTrack(const Bake::CameraOrLightTrack& cameraTrack) {
        const CameraOrLight& cameraOrLight = cameraTrack.cameraOrLight;
        GlbMotion motion(baked_->sampleTimes);
        CameraOrLightSample kept;
        cameraTrack.eyeSamples.play([&](std::size_t moment, std::span<const CameraOrLightSample> eyeSamples) {
            const CameraOrLightSample& eyeSample = eyeSamples.front();
            motion.add(moment, eyeSample.trs, {}, eyeSample.hasJumped != 0);
            if (moment > 0 && cameraOrLight.entity &&
                (eyeSample.opening != kept.opening || eyeSample.color != kept.color ||
                 eyeSample.intensity != kept.intensity))
                omissions_.add("changes of a lens or a light, which a .usda holds", *cameraOrLight.entity);
            // A light that is off at first is as it is once it comes on.
            if (moment == 0 || (kept.intensity == 0 && eyeSample.intensity > 0)) kept = eyeSample;
        });
        const std::string name = baked_->nameOf(cameraOrLight);
        Value node = cameraOrLight.entity ? nodeFor(*cameraOrLight.entity) : Value();
        node.edit("name") = name;
        if (cameraOrLight.isCamera()) {
            node.edit("camera") = file_.add("cameras", cameraOf(name, cameraOrLight.kind, kept));
        } else {
            node.edit("extensions").edit(lightsExtension).edit("light") = lights_.size();
            lights_.push_back(lightOf(name, cameraOrLight.kind, kept));
        }
        roots_.emplace_back(clip_.addNode(std::move(node), std::move(motion)));
    }

    static Value cameraOf(const std::string& name, CameraOrLight::Kind kind, const CameraOrLightSample& eyeSample) {
        const bool isFlat = kind == CameraOrLight::Kind::Orthographic;
        Value lens;
        lens.edit(isFlat ? "xmag" : "aspectRatio") = CameraOrLight::aspect * (isFlat ? eyeSample.opening / 2 : 1);
        lens.edit(isFlat ? "ymag" : "yfov") = isFlat ? eyeSample.opening / 2 : glm::radians(eyeSample.opening);
        lens.edit("znear") = CameraOrLight::nearest;
        lens.edit("zfar") = CameraOrLight::farthest;
        const char* type = isFlat ? "orthographic" : "perspective";
        return Value::Object{{"name", name}, {"type", type}, {type, lens}};
    }

    static Value lightOf(const std::string& name, CameraOrLight::Kind kind, const CameraOrLightSample& eyeSample) {
        Value light = Value::Object{{"name", name},
                                    {"type", kind == CameraOrLight::Kind::Point ? "point" : "directional"},
                                    {"color", listOf(std::span(&eyeSample.color.x, 3))},
                                    {"intensity", eyeSample.intensity}};
        if (kind != CameraOrLight::Kind::Spot) return light;
        light.edit("type") = "spot";
        const double cone = glm::radians(double{eyeSample.opening});
        light.edit("spot") = Value::Object{{"innerConeAngle", cone / 2.5}, {"outerConeAngle", cone / 2}};
        return light;
    }

    const Bake* baked_;
    ExportSink* sink_;
    Omissions omissions_;
    GlbFile file_;
    GlbClip clip_{file_};
    Value::Array roots_;
    Value::Array lights_;
    std::size_t instanceSamples_ = 0;
    std::size_t samplesDone_ = 0;
};

}  // namespace

Result<BakeNotes> writeGlb(Runner& runner, const BakeRange& range, ExportSink& sink) {
    Bake baked(runner, range, false, sink);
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
    return BakeNotes{GlbWriter(baked, sink).run(), baked.warnings};
}

}  // namespace covey
