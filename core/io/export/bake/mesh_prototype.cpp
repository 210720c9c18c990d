#include "core/io/export/bake/mesh_prototype.h"

#include <glm/trigonometric.hpp>

#include "core/assets/mesh.h"
#include "core/base/math/trig.h"
#include "core/io/export/bake/surface.h"
#include "core/present/shape_meshes.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

InstanceSample::ClipWeight strokeOf(const ClipSample& sample) {
    return sample.clip && sample.weight > 0 ? InstanceSample::ClipWeight{*sample.clip, sample.phase, sample.weight}
                                            : InstanceSample::ClipWeight{};
}

}  // namespace

MeshPrototype::MeshPrototype(const InstanceSet& set, EntityIndex entity)
    : entity_(entity), source_(set.source), isOnMembers_(set.carrier.has_value()), model_(set.model) {
    const auto hasTriangles = [](const PosedMesh::Section& section) { return !section.triangles.empty(); };
    if (set.model && std::ranges::any_of(set.model->sections, hasTriangles)) {
        posedMesh_ = set.model;
        if (set.fit.meanScale() > 1e-9F) fix_ = set.fit;
        return;
    }
    shape_ = set.shape;
    posedMesh_ = shapeMesh(set.shape);
}

bool MeshPrototype::fits(const InstanceSet& set) const {
    return set.source == source_ && set.carrier.has_value() == isOnMembers_ && set.model == model_ &&
           set.shape == shape_.value_or(Shape::None);
}

std::size_t MeshPrototype::posesIn(std::size_t clip) const {
    if (swings()) return 16;
    constexpr std::size_t posesPerSecond = 12;
    constexpr std::size_t mostVerticesInClip = 2'000'000;
    const std::size_t room = mostVerticesInClip / posedMesh_->rest.positions.size();
    const std::size_t wanted = std::max<std::size_t>(std::size_t(posedMesh_->clips[clip].seconds * posesPerSecond), 12);
    return std::min(wanted, std::clamp<std::size_t>(room, 4, isOnMembers_ ? 24 : 240));
}

PosedMesh::Shape MeshPrototype::shapeAt(std::optional<std::size_t> clip, float phase) const {
    PosedMesh::Shape shape =
        clip ? posedMesh_->shapeAt(*clip, phase * posedMesh_->clips[*clip].seconds) : posedMesh_->rest;
    for (Vec3& position : shape.positions) position = fix_.point(position);
    for (Vec3& normal : shape.normals) normal = unitOr(fix_.vector(normal) / fix_.meanScale(), Vec3(0));
    return shape;
}

AffineTransform MeshPrototype::localIn(const InstanceSet& set) const {
    if (shape_) return set.local * set.fit;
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
        instanceSample.trs.scale.x *= instance->width;
        if (!posedMesh_->clips.empty())
            instanceSample.strokes = {strokeOf(instance->clips[0]), strokeOf(instance->clips[1])};
    }
    return instanceSamples;
}

std::string_view clipLabel(const PosedMesh& posedMesh, std::size_t clip) {
    return posedMesh.clips.at(posedMesh.clips[clip].name.empty() ? 1 : clip).name;
}

}  // namespace covey
