#include "core/io/export/bake/mesh_prototype.h"

#include <bit>

#include <glm/trigonometric.hpp>

#include "core/base/math/trig.h"
#include "core/io/export/bake/surface.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

InstanceSample::ClipWeight clipWeightOf(const ClipSample& sample) {
    return sample.clip && sample.weight > 0 ? InstanceSample::ClipWeight{*sample.clip, sample.phase, sample.weight}
                                            : InstanceSample::ClipWeight{};
}

/// A program that opens a bake may well make a copy of the mesh for each member.
Detail detailInFlockOf(std::size_t members) {
    if (members <= 1000) return Detail::Full;
    return members <= 5000 ? Detail::Medium : Detail::Low;
}

/// Of a built-in shape: a wingbeat or a stride, and not the slight motion of a glide or a rest.
bool isBrisk(const PosedMesh::Clip& clip) { return clip.seconds < 1.5F; }

}  // namespace

MeshPrototype::MeshPrototype(const InstanceSet& set, EntityIndex entity, std::size_t flockSize)
    : entity_(entity),
      source_(set.source),
      isOnMembers_(set.carrier.has_value()),
      flockSize_(flockSize),
      model_(set.model) {
    const auto hasTriangles = [](const PosedMesh::Section& section) { return !section.triangles.empty(); };
    if (set.model && std::ranges::any_of(set.model->sections, hasTriangles)) {
        posedMesh_ = set.model;
        if (set.fit.meanScale() > 1e-9F) fix_ = set.fit;
        return;
    }
    shape_ = set.shape;
    posedMesh_ = shapeMesh(set.shape, detailInFlockOf(flockSize));
    if (set.fit.meanScale() > 1e-9F && set.fit.origin != Vec3(0)) fix_.origin = set.fit.origin / set.fit.meanScale();
}

MeshPrototype::Key MeshPrototype::key() const { return {posedMesh_.get(), std::bit_cast<Key::second_type>(fix_)}; }

bool MeshPrototype::fits(const InstanceSet& set) const {
    return set.source == source_ && set.carrier.has_value() == isOnMembers_ && set.model == model_ &&
           set.shape == shape_.value_or(Shape::None);
}

std::size_t MeshPrototype::posesIn(std::size_t clip) const {
    if (shape_) return isBrisk(posedMesh_->clips[clip]) ? 16 : 1;
    constexpr std::size_t posesPerSecond = 12;
    constexpr std::size_t mostVerticesInClip = 2'000'000;
    const std::size_t room = mostVerticesInClip / posedMesh_->rest.positions.size();
    const std::size_t wanted = std::max<std::size_t>(std::size_t(posedMesh_->clips[clip].seconds * posesPerSecond), 12);
    return std::min(wanted, std::clamp<std::size_t>(room, 4, isOnMembers_ ? 24 : 240));
}

std::size_t MeshPrototype::blendedPosesIn(std::size_t clip) const {
    if (!shape_) return posesIn(clip);
    // Each pose costs a weight for every member in every frame.
    const bool isFew = flockSize_ <= 100;
    const PosedMesh::Clip& own = posedMesh_->clips[clip];
    if (!isBrisk(own)) return isFew ? std::size_t(2 * own.seconds) : 1;
    if (isFew) return 12;
    return detailInFlockOf(flockSize_) == Detail::Low ? 4 : 8;
}

std::size_t MeshPrototype::posesInEach(std::span<const std::uint32_t> clips) const {
    if (shape_) return 32;
    constexpr float perSecond = 12;
    constexpr std::size_t mostVerticesInAll = 2'000'000;
    float longest = 0;
    for (const std::uint32_t clip : clips) longest = std::max(longest, posedMesh_->clips.at(clip).seconds);
    const std::size_t room =
        mostVerticesInAll / std::max<std::size_t>(posedMesh_->rest.positions.size() * clips.size(), 1);
    return std::clamp<std::size_t>(room, 8, std::size_t(std::clamp(longest * perSecond, 32.F, 96.F)));
}

PosedMesh::Shape MeshPrototype::shapeAt(std::optional<std::size_t> clip, float phase) const {
    PosedMesh::Shape shape =
        clip ? posedMesh_->shapeAt(*clip, phase * posedMesh_->clips[*clip].seconds) : posedMesh_->rest;
    for (Vec3& position : shape.positions) position = fix_.point(position);
    for (Vec3& normal : shape.normals) normal = unitOr(fix_.vector(normal) / fix_.meanScale(), Vec3(0));
    return shape;
}

AffineTransform MeshPrototype::localIn(const InstanceSet& set) const {
    if (shape_) return set.local * set.fit * AffineTransform{.origin = -fix_.origin};
    return set.fit == fix_ ? set.local : set.local * set.fit * fix_.inverse();
}

std::vector<InstanceSample> MeshPrototype::samplesIn(const InstanceSet& set) const {
    const Trs local = Trs::of(localIn(set));
    std::vector<InstanceSample> instanceSamples;
    instanceSamples.reserve(set.instances.size());
    for (const Instance* instance : inOrderOfIndexes(set)) {
        if (!instance->isVisible) continue;
        InstanceSample& instanceSample =
            instanceSamples.emplace_back(InstanceSample{instance->index, local.on(instance->pose, instance->size),
                                                        instance->velocity + 0.F, rgbOf(instance->color)});
        if (!posedMesh_->clips.empty())
            instanceSample.clips = {clipWeightOf(instance->clips[0]), clipWeightOf(instance->clips[1])};
    }
    return instanceSamples;
}

std::string_view clipLabel(const PosedMesh& posedMesh, std::size_t clip) {
    return posedMesh.clips.at(posedMesh.clips[clip].name.empty() ? 1 : clip).name;
}

}  // namespace covey
