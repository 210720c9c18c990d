#include "core/io/export/gltf/glb_meshes.h"

#include <fmt/format.h>

#include "core/io/export/bake/surface.h"
#include "core/sim/cloth_state.h"

namespace covey {
namespace {

std::size_t addOffsets(std::span<const Vec3> from, std::span<const Vec3> to, GlbFile::Use use, GlbFile& file) {
    std::vector<Vec3> offsets(from.size());
    std::ranges::transform(to, from, offsets.begin(), std::minus());
    return file.addVectors<Vec3>(offsets, use);
}

}  // namespace

GlbGeometry::GlbGeometry(const MeshPrototype& prototype, std::string name, GlbFile& file)
    : GlbGeometry(std::move(name), file) {
    const PosedMesh& mesh = prototype.posedMesh();
    const PosedMesh::Shape rest = prototype.shapeAt(std::nullopt, 0);
    for (const PosedMesh::Section& section : mesh.sections) {
        if (section.triangles.empty()) continue;
        addPrimitive(section.material,
                     {partOf(rest.positions, section),
                      partOf(rest.normals, section),
                      {partOf(mesh.uvs, section), partOf(mesh.secondUvs, section)},
                      partOf(mesh.colors, section)},
                     section.triangles);
        sections_.push_back(&section);
    }
}

Value& GlbGeometry::addPrimitive(const Material& material, const Vertices& vertices,
                                 std::span<const std::uint32_t> triangles) {
    Value attributes;
    attributes.edit("POSITION") = file_->addVectors(vertices.positions, GlbFile::Use::Position);
    std::vector<Vec3> normals(vertices.normals.size());
    std::ranges::transform(vertices.normals, normals.begin(), [](Vec3 normal) { return unitOr(normal, Vec3(0)); });
    // With no normals it is flat-shaded.
    if (!normals.empty() && std::ranges::count(normals, Vec3(0)) == 0)
        attributes.edit("NORMAL") = file_->addVectors<Vec3>(normals);
    for (const std::size_t set : {0U, 1U}) {
        if (!readsUvSet(material, set) && !readsUvSet(material, 1)) continue;
        std::vector<Vec2> uvs(vertices.uvs.at(set).begin(), vertices.uvs.at(set).end());
        uvs.resize(vertices.positions.size(), Vec2(0));
        attributes.edit(fmt::format("TEXCOORD_{}", set)) = file_->addVectors<Vec2>(uvs);
    }
    std::vector<glm::vec4> colors(vertices.colors.size());
    std::ranges::transform(vertices.colors, colors.begin(),
                           [](glm::vec4 color) { return glm::clamp(color, 0.F, 1.F); });
    if (std::cmp_less(std::ranges::count(colors, glm::vec4(1)), colors.size()))
        attributes.edit("COLOR_0") = file_->addVectors<glm::vec4>(colors);
    primitives_.push_back(
        {&material, Value::Object{{"attributes", attributes}, {"indices", file_->addIndices(triangles)}}});
    return primitives_.back().json;
}

void GlbGeometry::addTarget(const PosedMesh::Shape& rest, const PosedMesh::Shape& posed, std::string name) {
    for (std::size_t at = 0; at < sections_.size(); ++at) {
        const PosedMesh::Section& section = *sections_[at];
        Value& primitive = primitives_[at].json;
        Value target;
        target.edit("POSITION") = addOffsets(partOf(rest.positions, section), partOf(posed.positions, section),
                                             GlbFile::Use::Position, *file_);
        if (primitive["attributes"].find("NORMAL") && !posed.normals.empty())
            target.edit("NORMAL") = addOffsets(partOf(rest.normals, section), partOf(posed.normals, section),
                                               GlbFile::Use::Attribute, *file_);
        primitive.edit("targets").editItems().push_back(std::move(target));
    }
    targetNames_.emplace_back(std::move(name));
}

std::size_t GlbGeometry::meshWith(const std::function<std::size_t(const Material& own)>& materialOf) {
    std::vector<std::size_t> materials(primitives_.size());
    std::ranges::transform(primitives_, materials.begin(),
                           [&](const Primitive& one) { return materialOf(*one.material); });
    if (const auto known = meshes_.find(materials); known != meshes_.end()) return known->second;
    Value mesh = Value::Object{{"name", name_}};
    for (std::size_t at = 0; at < primitives_.size(); ++at)
        mesh.edit("primitives").editItems().emplace_back(primitives_[at].json).edit("material") = materials[at];
    if (!targetNames_.empty()) mesh.edit("extras").edit("targetNames") = targetNames_;
    return meshes_[materials] = file_->add("meshes", std::move(mesh));
}

GlbMorphedMesh::GlbMorphedMesh(const MeshPrototype& prototype, const std::set<std::uint32_t>& clips, std::string name,
                               GlbFile& file)
    : geometry(prototype, std::move(name), file), prototype_(&prototype) {
    const PosedMesh::Shape rest = prototype.shapeAt(std::nullopt, 0);
    for (const std::size_t clip : clips) {
        firstTargets_[clip] = geometry.targets();
        const std::size_t count = prototype.blendedPosesIn(clip);
        for (std::size_t pose = 0; pose < count; ++pose)
            geometry.addTarget(rest, prototype.shapeAt(clip, float(pose) / float(count)),
                               fmt::format("{} {}", clipLabel(prototype.posedMesh(), clip), pose));
    }
}

std::vector<float> GlbMorphedMesh::weightsOf(const InstanceSample& instanceSample) const {
    std::vector<float> weights(geometry.targets());
    for (const auto& [clip, phase, weight] : instanceSample.clips) {
        if (weight == 0) continue;
        const std::size_t count = prototype_->blendedPosesIn(clip);
        const std::span<float> own = std::span(weights).subspan(firstTargets_.at(clip), count);
        const float place = phase * float(count);
        const auto before = std::size_t(place);
        const float past = place - float(before);
        own[before % count] += weight * (1 - past);
        own[(before + 1) % count] += weight * past;
    }
    return weights;
}

GlbCloth::GlbCloth(const Bake::ClothTrack& clothTrack, const std::string& name, std::size_t material, GlbFile& file) {
    Value primitive;
    PosedMesh::Shape first;
    PosedMesh::Shape last;
    clothTrack.vertices.play([&](std::size_t moment, std::span<const Bake::ClothTrack::Vertex> vertices) {
        if (vertices.empty()) return;
        PosedMesh::Shape shape = Bake::ClothTrack::shapeOf(vertices);
        if (shapes.empty()) {
            first = shape;
        } else if (shape.positions != last.positions) {
            primitive.edit("targets").editItems().emplace_back(
                Value::Object{{"POSITION", addOffsets(first.positions, shape.positions, GlbFile::Use::Position, file)},
                              {"NORMAL", addOffsets(first.normals, shape.normals, GlbFile::Use::Attribute, file)}});
            ++targets;
        }
        shapes[moment] = targets;
        last = std::move(shape);
    });
    Value& attributes = primitive.edit("attributes");
    attributes.edit("POSITION") = file.addVectors<Vec3>(first.positions, GlbFile::Use::Position);
    attributes.edit("NORMAL") = file.addVectors<Vec3>(first.normals);
    attributes.edit("TEXCOORD_0") = file.addVectors<Vec2>(clothTrack.uvs());
    primitive.edit("indices") = file.addIndices(trianglesOfGrid(clothTrack.cloth.columns, clothTrack.cloth.rows));
    primitive.edit("material") = material;
    mesh = file.add("meshes", Value::Object{{"name", name}, {"primitives", Value::Array(1, primitive)}});
}

}  // namespace covey
