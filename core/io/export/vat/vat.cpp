#include "core/io/export/vat/vat.h"

#include <numeric>

#include <fmt/format.h>

#include "core/io/export/bake/omissions.h"
#include "core/io/export/vat/vat_part.h"
#include "core/schema/fields/field.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double vatRunShare = 0.7;
constexpr std::size_t texelsPerInstance = 4;
constexpr std::size_t texelsPerVertex = 2;

/// Takes Covey's axes and meters to an engine's, as its glTF importer does with the mesh.
struct EngineSpace {
    Vec3 direction(Vec3 v) const {
        if (axes == Settings::ExportAxes::Unreal) return {v.x, v.z, v.y};
        return axes == Settings::ExportAxes::Unity ? Vec3(-v.x, v.y, v.z) : v;
    }
    Vec3 point(Vec3 v) const { return direction(v) * unitsPerMeter(); }
    Vec3 scale(Vec3 v) const { return axes == Settings::ExportAxes::Unreal ? direction(v) : v; }
    /// Both engines mirror the world, which reverses a turn about the mirrored axis.
    glm::vec4 rotation(const glm::quat& q) const {
        return {direction({q.x, q.y, q.z}) * (axes == Settings::ExportAxes::Gltf ? 1.F : -1.F), q.w};
    }
    float unitsPerMeter() const { return axes == Settings::ExportAxes::Unreal ? 100 : 1; }

    Settings::ExportAxes axes;
};

/// Gives each member an instance for as long as it is seen, and then passes that on, so that the texture grows with the
/// most that are seen at once.
class InstancePool {
public:
    struct Holder {
        std::uint32_t index = 0;
        std::size_t instance = 0;
        bool isNew = true;
    };

    explicit InstancePool(std::size_t instances) : free_(instances) { std::iota(free_.rbegin(), free_.rend(), 0); }

    /// One for each of the next moment's samples, which are in the order of their indexes.
    std::span<const Holder> advance(std::span<const InstanceSample> samples) {
        std::vector<Holder> next(samples.size());
        auto at = samples.begin();
        for (const Holder& holder : holders_) {
            at = std::find_if(at, samples.end(), [&](const InstanceSample& one) { return one.index >= holder.index; });
            if (at != samples.end() && at->index == holder.index)
                next[std::size_t(at - samples.begin())] = {holder.index, holder.instance, false};
            else
                free_.push_back(holder.instance);
        }
        for (std::size_t place = 0; place < next.size(); ++place) {
            if (!next[place].isNew) continue;
            next[place] = {samples[place].index, free_.back()};
            free_.pop_back();
        }
        return holders_ = std::move(next);
    }

private:
    std::vector<Holder> holders_;
    std::vector<std::size_t> free_;
};

/// Where the blocks of texels lie. Each begins a row, since a float holds a row's number and not always a texel's.
struct VatLayout {
    VatLayout(std::span<const VatPart> parts, std::size_t frames, std::size_t texelsAcross) : width(texelsAcross) {
        const auto take = [&](std::size_t texels) {
            return std::exchange(height, height + (texels + width - 1) / width);
        };
        take(1 + 2 * parts.size());
        for (const VatPart& part : parts) {
            instanceRows.push_back(take(frames * part.instances * texelsPerInstance));
            poseRows.push_back(part.posesOf ? poseRows[*part.posesOf]
                                            : take(part.poses() * part.vertices * texelsPerVertex));
        }
        // An empty last row tells a shader that the picture was loaded upside down.
        take(1);
    }

    std::size_t width;
    std::size_t height = 0;
    std::vector<std::size_t> instanceRows;
    std::vector<std::size_t> poseRows;
};

/// Returns the distance of the farthest vertex from the origin. `bounds` becomes the box round all the poses.
float fillPoses(const VatPart& part, EngineSpace space, std::span<glm::vec4> texels, Aabb& bounds) {
    float reach = 0;
    auto next = texels.begin();
    part.playPoses([&](const PosedMesh::Shape& shape) {
        for (std::size_t vertex = 0; vertex < part.vertices; ++vertex) {
            const Vec3 position = space.point(shape.positions[vertex]);
            bounds = next == texels.begin() ? Aabb{position, position} : bounds.joined({position, position});
            reach = std::max(reach, glm::length(position));
            *next++ = {position, 1};
            *next++ = {space.direction(shape.normals[vertex]), 1};
        }
    });
    return reach;
}

/// Returns the box that holds every instance at every frame, if no vertex is beyond `reach` of its instance's origin.
Aabb fillInstances(const VatPart& part, EngineSpace space, float reach, std::span<glm::vec4> texels) {
    const auto numberOf = [&](const InstanceSample::ClipWeight& played) {
        const auto position = std::distance(part.clips.begin(), part.clips.find(played.clip));
        return played.weight > 0 ? 2 * float(position) + played.phase : 0;
    };
    std::optional<Aabb> bounds;
    InstancePool pool(part.instances);
    part.playSamples([&](std::size_t moment, std::span<const InstanceSample> samples) {
        for (std::size_t at = 0; const auto& [index, instance, isNew] : pool.advance(samples)) {
            const InstanceSample& sample = samples[at++];
            const Vec3 position = space.point(sample.trs.position);
            const std::span own = texels.subspan((moment * part.instances + instance) * texelsPerInstance);
            own[0] = {position, (float(index) + 1) * (isNew || sample.hasJumped != 0 ? -1.F : 1.F)};
            own[1] = space.rotation(sample.trs.rotation);
            own[2] = {space.scale(sample.trs.scale), float(sample.color)};
            own[3] = {numberOf(sample.clips[0]), numberOf(sample.clips[1]), sample.clips[0].weight,
                      sample.clips[1].weight};
            const Vec3 size = glm::abs(sample.trs.scale);
            const Aabb box = Aabb{position, position}.grown(reach * std::max({size.x, size.y, size.z}));
            bounds = bounds.value_or(box).joined(box);
        }
    });
    return bounds.value_or(Aabb{});
}

/// What is known of the number of texels so far. Members that are there from the start count in every frame.
double reckonedTexels(const Bake& baked) {
    double perFrame = 0;
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets)
        perFrame += double(std::max(instanceSet.startsWhole ? instanceSet.ownMembers : 0, instanceSet.mostAtOnce) *
                           texelsPerInstance);
    for (const Bake::ClothTrack& clothTrack : baked.clothTracks)
        perFrame += double(clothTrack.cloth.vertices() * texelsPerVertex);
    return perFrame * double(baked.sampleTimes.count());
}

Problem vatExcess(double texels) {
    return {
        "",
        fmt::format(
            "this bake needs {:.0f} million texels or more, and a texture is limited to {} by {}, which is {} million; "
            "export fewer agents or frames",
            std::ceil(texels / 1e6), mostVatSide, mostVatSide, mostVatSide * mostVatSide / 1'000'000)};
}

std::vector<VatPart> partsOf(const Bake& baked, GlbFile& file, Omissions& omissions) {
    // Entities with the same vertices, such as the instances of a template, share the poses of all their clips.
    std::map<MeshPrototype::Key, std::set<std::uint32_t>> clips;
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets)
        clips[instanceSet.prototype.key()].insert(instanceSet.clips.begin(), instanceSet.clips.end());
    std::map<MeshPrototype::Key, std::size_t> firstParts;
    std::vector<VatPart> parts;
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets) {
        const EntityIndex entity = instanceSet.prototype.entity();
        const PosedMesh& mesh = instanceSet.prototype.posedMesh();
        if (instanceSet.seen == 0) continue;
        if (mesh.sections.empty()) {
            omissions.add("members that have no shape", entity);
            continue;
        }
        const auto [first, isFirst] = firstParts.try_emplace(instanceSet.prototype.key(), parts.size());
        parts.push_back(VatPart::of(instanceSet, clips[first->first], baked.entity(entity).label, file));
        if (!isFirst) parts.back().posesOf = first->second;
        if (!mesh.secondUvs.empty()) omissions.add("textures that read a second set of UVs", entity);
        if (instanceSet.look.finishes().size() > 1)
            omissions.add("changes of roughness, metalness, opacity or emission", entity);
    }
    for (const Bake::ClothTrack& clothTrack : baked.clothTracks)
        if (clothTrack.vertices.items() > 0)
            parts.push_back(
                VatPart::of(clothTrack, baked.sampleTimes.count(), baked.entity(clothTrack.entity).label, file));
    omissions.addFor("particles, which a .usda holds",
                     [](const ResolvedEntity& entity) { return entity->emitter.has_value(); });
    omissions.addFor("scenery, cameras and lights, which a .glb holds",
                     [](const ResolvedEntity& entity) { return entity->camera || entity->light || isScenery(entity); });
    return parts;
}

Value descriptionOf(const VatPart& part, const ResolvedEntity& entity, const Aabb& bounds) {
    Value::Array clips;
    for (const auto& [number, name] : part.clips) clips.emplace_back(name);
    return Value::Object{{"entity", entity.id},
                         {"name", entity.label},
                         {"kind", part.isCloth ? "cloth" : "members"},
                         {"instances", part.instances},
                         {"vertices", part.vertices},
                         {"clips", clips},
                         {"stepsPerClip", part.stepsPerClip},
                         {"min", listOf(std::span(&bounds.low.x, 3))},
                         {"max", listOf(std::span(&bounds.high.x, 3))}};
}

}  // namespace

Result<VatBake> bakeVat(Runner& runner, BakeRange range, const EntityFilter& only, Settings::ExportAxes axes,
                        ExportSink& sink) {
    const Settings settings = runner.world().scene().settings;
    double fps = range.fps.value_or(settings.tickRate / double(range.every));
    // A shader plays any rate, so a loop takes the nearest that ends it on a frame.
    const bool loops = settings.loops() && range.from == 0 && range.last > 0 && range.last % settings.round.period == 0;
    if (loops) {
        const double seconds = double(settings.round.period) / settings.tickRate;
        range.fps = fps = std::max(std::round(seconds * fps), 1.0) / seconds;
    }
    Bake baked(runner, range, only, Bake::Contents::NothingElse, sink);
    const std::size_t frames = baked.sampleTimes.count();
    if (frames == 0) return emptyRangeProblem();
    const auto fits = [&] { return reckonedTexels(baked) <= double(mostVatSide * mostVatSide); };
    if (fits())
        baked.record([&](double share) {
            sink.report(share * vatRunShare);
            return fits();
        });
    if (!fits()) return vatExcess(reckonedTexels(baked));

    GlbFile file;
    Omissions omissions(baked);
    const std::vector<VatPart> parts = partsOf(baked, file, omissions);
    if (parts.empty())
        return Problem{
            "", "there is nothing for a texture to hold: no member with a shape, and no cloth, is seen in the range"};
    VatLayout layout(parts, frames, 64);
    while (layout.height > layout.width && layout.width < mostVatSide)
        layout = VatLayout(parts, frames, 2 * layout.width);
    if (layout.height > mostVatSide) return vatExcess(double(layout.width * layout.height));

    const EngineSpace space{axes};
    VatBake vat{layout.width, std::vector(layout.width * layout.height, glm::vec4(0))};
    vat.texels[0] = {frames, fps, loops ? 1 : 0, 1};
    vat.description =
        Value::Object{{"format", vatFormat},
                      {"version", 1},
                      {"width", layout.width},
                      {"height", layout.height},
                      {"axes", Settings::descriptor().find("exportAxes")->choices.at(std::size_t(axes)).key},
                      {"unitsPerMeter", space.unitsPerMeter()},
                      {"fps", fps},
                      {"frames", frames},
                      {"start", baked.sampleTimes.secondsOf(0)},
                      {"loops", loops}};
    Value::Array roots;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const VatPart& part = parts[at];
        const ResolvedEntity& entity = baked.entity(part.entity);
        const auto from = [&](std::size_t row) { return std::span(vat.texels).subspan(row * layout.width); };
        vat.texels[1 + 2 * at] = {layout.instanceRows[at], part.instances, layout.poseRows[at], part.vertices};
        vat.texels[2 + 2 * at] = {part.stepsPerClip, 0, 0, 1};
        Aabb ofPoses;
        const Aabb ofInstances = fillInstances(part, space, fillPoses(part, space, from(layout.poseRows[at]), ofPoses),
                                               from(layout.instanceRows[at]));
        vat.description.edit("parts").editItems().push_back(
            descriptionOf(part, entity, part.isCloth ? ofPoses : ofInstances));
        roots.emplace_back(
            file.add("nodes", Value::Object{{"name", entity.label},
                                            {"mesh", part.mesh},
                                            {"extras", Value::Object{{"entity", entity.id}, {"part", at}}}}));
        sink.report(glm::mix(vatRunShare, 0.9, double(at + 1) / double(parts.size())));
    }
    file.addScene(roots);
    vat.mesh = file.bytes();
    vat.notes = {omissions.list(), baked.warnings};
    return vat;
}

}  // namespace covey
