#include "core/io/export/usd/usd.h"

#include "core/base/version.h"
#include "core/io/export/bake/omissions.h"
#include "core/io/export/bake/surface.h"
#include "core/io/export/usd/usd_instancer.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double usdRunShare = 0.4;

class UsdWriter {
public:
    UsdWriter(const Bake& baked, ExportSink& sink)
        : baked_(&baked),
          text_(sink, baked.sampleTimes),
          surfaces_(text_, sink, "/Scene/materials"),
          omissions_(baked) {
        // About how many items all the samples have.
        double total = 1;
        for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets)
            total += 5 * double(instanceSet.instanceSamples.items());
        for (const Bake::ClothTrack& clothTrack : baked.clothTracks) total += 3 * double(clothTrack.vertices.items());
        for (const Bake::ParticleTrack& particleTrack : baked.particleTracks)
            total += 8 * double(particleTrack.points.items());
        text_.onSample = [&sink, total, done = 0.0](std::size_t items) mutable {
            done += double(items);
            sink.report(glm::mix(usdRunShare, 0.99, std::min(done / total, 1.0)));
        };
    }

    std::vector<std::string> run() {
        addHeader();
        text_.open("Xform", "Scene");
        const std::string materials = names_.nameFor("materials");
        for (const Bake::BakedInstanceSet& instanceSet : baked_->instanceSets)
            if (instanceSet.seen > 0) addInstanceSet(instanceSet);
        for (const Bake::ClothTrack& clothTrack : baked_->clothTracks) {
            if (clothTrack.vertices.items() == 0) continue;
            open("Mesh", clothTrack.entity, "_cloth", {UsdSurfaces::bindingSchema});
            addVisibility(clothTrack.vertices);
            surfaces_.addClothTrack(clothTrack);
            for (const std::string& loss : UsdMaterial::lossesOf(clothTrack.material))
                omissions_.add(loss, clothTrack.entity);
            text_.close();
        }
        for (const Bake::ParticleTrack& particleTrack : baked_->particleTracks) addParticleTrack(particleTrack);
        for (const Bake::CameraOrLightTrack& cameraTrack : baked_->cameraTracks) addCameraTrack(cameraTrack);
        // It stands in for the light of the sky.
        if (baked_->isWhole) {
            text_.open("DomeLight", names_.nameFor("fillLight"));
            text_.value("color3f inputs:color", Vec3(0.215F, 0.235F, 0.295F));
            text_.close();
        }
        text_.open("Scope", materials);
        surfaces_.addMaterials();
        text_.close();
        text_.close();
        text_.flush();
        return omissions_.list();
    }

private:
    void addHeader() {
        const SampleTimes& sampleTimes = baked_->sampleTimes;
        text_.put(fmt::format(R"(#usda 1.0
(
    doc = "Baked by Covey {0}"
    defaultPrim = "Scene"
    upAxis = "Y"
    metersPerUnit = 1
    timeCodesPerSecond = {1}
    framesPerSecond = {1}
    startTimeCode = {2}
    endTimeCode = {3}
)

)",
                              version(), sampleTimes.codesPerSecond(), sampleTimes.codeOf(0),
                              sampleTimes.codeOf(sampleTimes.count() - 1)));
    }

    void open(std::string_view type, EntityIndex index, std::string_view suffix,
              std::vector<std::string> metadata = {}) {
        const ResolvedEntity& entity = baked_->entity(index);
        metadata.push_back("displayName = " + usdQuoted(entity.label));
        text_.open(type, names_.nameFor(entity.id, suffix), metadata);
        text_.value("custom uniform string covey:entity", usdQuoted(entity.id));
    }

    /// For what is there only while its sample track has items.
    template <class Item>
    void addVisibility(const SampleTrack<Item>& sampleTrack) {
        bool isAlwaysThere = true;
        if (!sampleTrack.isStill())
            sampleTrack.play(
                [&](std::size_t /*moment*/, std::span<const Item> items) { isAlwaysThere &= !items.empty(); });
        if (isAlwaysThere) return;
        text_.samples("token visibility", sampleTrack, false, [&](std::span<const Item> items) {
            text_.put(items.empty() ? "\"invisible\"" : "\"inherited\"");
        });
    }

    /// For a sample track of one item at most. That part of it has samples only if it changes.
    template <class Item, class Part>
    void addPart(std::string_view declaration, const SampleTrack<Item>& sampleTrack, const Part& part) {
        const auto partIn = [&](std::span<const Item> items) {
            return std::invoke(part, items.empty() ? Item() : items[0]);
        };
        const auto last = partIn(sampleTrack.latest());
        bool isStill = true;
        if (!sampleTrack.isStill())
            sampleTrack.play(
                [&](std::size_t /*moment*/, std::span<const Item> items) { isStill &= partIn(items) == last; });
        text_.samples(declaration, sampleTrack, isStill,
                      [&](std::span<const Item> items) { text_.put(partIn(items)); });
    }

    template <class Item>
    void addTrs(const SampleTrack<Item>& sampleTrack) {
        addPart("float3 xformOp:translate", sampleTrack, [](const Item& item) { return item.trs.position; });
        addPart("quatf xformOp:orient", sampleTrack, [](const Item& item) { return item.trs.rotation; });
        addPart("float3 xformOp:scale", sampleTrack, [](const Item& item) { return item.trs.scale; });
        text_.line(R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"])");
    }

    void addInstanceSet(const Bake::BakedInstanceSet& instanceSet) {
        const MeshPrototype& prototype = instanceSet.prototype;
        const bool isPlain = !prototype.isOnMembers() && instanceSet.clips.empty() && instanceSet.colorChanges == 0;
        open(isPlain ? "Xform" : "PointInstancer", prototype.entity(),
             prototype.isOfObstacle() ? "_obstacle" : "_appearance");
        if (isPlain) {
            addVisibility(instanceSet.instanceSamples);
            addTrs(instanceSet.instanceSamples);
            surfaces_.addPosedMesh(instanceSet, {}, instanceSet.lastColors.front());
        } else {
            addUsdInstances(instanceSet, text_, surfaces_, omissions_);
        }
        text_.close();
        if (instanceSet.look.finishes().size() > 1)
            omissions_.add("changes of roughness, metalness, opacity or emission, which a .glb holds",
                           prototype.entity());
        const PosedMesh& mesh = prototype.posedMesh();
        for (const PosedMesh::Section& section : mesh.sections) {
            for (const std::string& loss : UsdMaterial::lossesOf(section.material))
                omissions_.add(loss, prototype.entity());
            const bool isTextured = bool(section.material.textures[Material::BaseColor]);
            const bool isClear = section.material.alpha != Material::Alpha::Opaque;
            if (std::ranges::any_of(partOf(mesh.colors, section), [&](glm::vec4 color) {
                    return (isTextured && Vec3(color) != Vec3(1)) || (isClear && color.a < 1);
                }))
                omissions_.add("vertex colors under a texture, which gets their mean, and their alpha",
                               prototype.entity());
        }
    }

    void addParticleTrack(const Bake::ParticleTrack& particleTrack) {
        using ParticlePoint = Bake::ParticleTrack::ParticlePoint;
        open("Points", particleTrack.entity, "_particles");
        const auto add = [&](std::string_view declaration, bool isPrimvar, const auto& part) {
            if (isPrimvar) text_.perVertex(declaration);
            text_.samples(declaration, particleTrack.points, false,
                          [&](std::span<const ParticlePoint> all) { text_.putList(all, part); });
        };
        add("int64[] ids", false, &ParticlePoint::birthNumber);
        add("point3f[] points", false, &ParticlePoint::position);
        add("vector3f[] velocities", false, &ParticlePoint::velocity);
        add("float[] widths", true, &ParticlePoint::size);
        add("color3f[] primvars:displayColor", true,
            [](const ParticlePoint& particlePoint) { return linearOf(particlePoint.color); });
        add("float[] primvars:displayOpacity", true,
            [](const ParticlePoint& particlePoint) { return particlePoint.color.a; });
        add("float[] primvars:rotation", true, &ParticlePoint::rotation);
        text_.samples("float3[] extent", particleTrack.points, false, [&](std::span<const ParticlePoint> all) {
            const float widest = all.empty() ? 0 : std::ranges::max(all, {}, &ParticlePoint::size).size;
            text_.put(boxAround(all, &ParticlePoint::position).grown(widest / 2));
        });
        text_.close();
        omissions_.add("particles' sprites, blending and stretch", particleTrack.entity);
    }

    void addCameraTrack(const Bake::CameraOrLightTrack& cameraTrack) {
        const CameraOrLight& cameraOrLight = cameraTrack.cameraOrLight;
        const char* lightType = cameraOrLight.kind == CameraOrLight::Kind::Directional ? "DistantLight" : "SphereLight";
        const char* type = cameraOrLight.isCamera() ? "Camera" : lightType;
        std::vector<std::string> metadata;
        if (cameraOrLight.kind == CameraOrLight::Kind::Spot)
            metadata.emplace_back("prepend apiSchemas = [\"ShapingAPI\"]");
        if (cameraOrLight.entity)
            open(type, *cameraOrLight.entity, cameraOrLight.isCamera() ? "_camera" : "_light", metadata);
        else
            text_.open(type, names_.nameFor(baked_->nameOf(cameraOrLight)));
        addTrs(cameraTrack.eyeSamples);
        if (cameraOrLight.isCamera())
            addLens(cameraTrack);
        else
            addLight(cameraTrack);
        text_.close();
    }

    void addLens(const Bake::CameraOrLightTrack& cameraTrack) {
        // The schema measures a lens and its film in tenths of the stage's unit, so 36 mm are 0.36.
        const float filmHeight = 0.36F / baked_->aspect;
        const bool isFlat = cameraTrack.cameraOrLight.kind == CameraOrLight::Kind::Orthographic;
        const auto heightOf = [&](const CameraOrLightSample& eyeSample) {
            return isFlat ? 10 * eyeSample.opening : filmHeight;
        };
        text_.value("token projection", usdQuoted(isFlat ? "orthographic" : "perspective"));
        text_.value("float2 clippingRange", Vec2(CameraOrLight::nearest, CameraOrLight::farthest));
        addPart("float verticalAperture", cameraTrack.eyeSamples, heightOf);
        addPart("float horizontalAperture", cameraTrack.eyeSamples,
                [&](const CameraOrLightSample& eyeSample) { return heightOf(eyeSample) * baked_->aspect; });
        if (!isFlat)
            addPart("float focalLength", cameraTrack.eyeSamples, [&](const CameraOrLightSample& eyeSample) {
                return filmHeight / 2 / std::tan(glm::radians(eyeSample.opening) / 2);
            });
        addPart("float focusDistance", cameraTrack.eyeSamples, &CameraOrLightSample::focus);
        addPart("float fStop", cameraTrack.eyeSamples, &CameraOrLightSample::aperture);
    }

    void addLight(const Bake::CameraOrLightTrack& cameraTrack) {
        // A normalized sphere spreads its intensity over its surface, which is four times what is seen of it.
        const bool isSphere = cameraTrack.cameraOrLight.kind != CameraOrLight::Kind::Directional;
        text_.line("bool inputs:normalize = 1");
        addPart("color3f inputs:color", cameraTrack.eyeSamples, &CameraOrLightSample::color);
        addPart("float inputs:intensity", cameraTrack.eyeSamples,
                [&](const CameraOrLightSample& eyeSample) { return eyeSample.intensity * (isSphere ? 4.F : 1.F); });
        if (isSphere) text_.line("float inputs:radius = 0.05");
        if (cameraTrack.cameraOrLight.kind != CameraOrLight::Kind::Spot) return;
        addPart("float inputs:shaping:cone:angle", cameraTrack.eyeSamples,
                [](const CameraOrLightSample& eyeSample) { return eyeSample.opening / 2; });
        text_.line("float inputs:shaping:cone:softness = 0.2");
    }

    const Bake* baked_;
    UsdText text_;
    UsdSurfaces surfaces_;
    UsdNames names_;
    Omissions omissions_;
};

}  // namespace

Result<BakeNotes> writeUsd(Runner& runner, const BakeRange& range, const EntityFilter& only, ExportSink& sink) {
    Bake baked(runner, range, only, Bake::Contents::SceneryAndParticles, sink);
    if (baked.sampleTimes.count() == 0) return emptyRangeProblem();
    baked.record([&](double share) {
        sink.report(share * usdRunShare);
        return true;
    });
    return BakeNotes{UsdWriter(baked, sink).run(), baked.warnings};
}

}  // namespace covey
