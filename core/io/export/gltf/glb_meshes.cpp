#include "core/io/export/gltf/glb_meshes.h"

#include <fmt/format.h>

#include "core/io/export/bake/surface.h"
#include "core/io/export/gltf/glb_materials.h"
#include "core/sim/cloth_state.h"

namespace covey {
namespace {

std::size_t addOffsets(std::span<const Vec3> from, std::span<const Vec3> to, GlbFile::Use use, GlbFile& file) {
    std::vector<Vec3> offsets(from.size());
    std::ranges::transform(to, from, offsets.begin(), std::minus());
    return file.addVectors<Vec3>(offsets, use);
}

}  // namespace

GlbMesh::GlbMesh(const Bake::BakedInstanceSet& instanceSet, std::string name, GlbFile& file)
    : prototype_(&instanceSet.prototype), look_(&instanceSet.look), file_(&file), name_(std::move(name)) {
    const PosedMesh& posedMesh = prototype_->posedMesh();
    const PosedMesh::Shape rest = prototype_->shapeAt(std::nullopt, 0);
    std::vector<glm::vec4> colors = posedMesh.colors;
    for (glm::vec4& color : colors) color = glm::clamp(color, 0.F, 1.F);
    for (const PosedMesh::Section& section : posedMesh.sections) {
        if (section.triangles.empty()) continue;
        Value attributes;
        attributes.edit("POSITION") = file.addVectors(partOf(rest.positions, section), GlbFile::Use::Position);
        if (hasNormals(rest, section)) attributes.edit("NORMAL") = file.addVectors(partOf(rest.normals, section));
        const Material material = look_->materialOf(section.material, 0xffffff);
        if (readsUvSet(material, 0) || readsUvSet(material, 1))
            attributes.edit("TEXCOORD_0") = file.addVectors(partOf(posedMesh.uvs, section));
        if (readsUvSet(material, 1))
            attributes.edit("TEXCOORD_1") = file.addVectors(partOf(posedMesh.secondUvs, section));
        if (std::cmp_less(std::ranges::count(partOf(colors, section), glm::vec4(1)), section.vertices))
            attributes.edit("COLOR_0") = file.addVectors(partOf(colors, section));
        primitives_.emplace_back(
            &section, Value::Object{{"attributes", attributes}, {"indices", file.addIndices(section.triangles)}});
    }
    for (const std::size_t clip : instanceSet.clips) {
        firstTargets_[clip] = targetNames_.size();
        const std::size_t count = targetsIn(*prototype_, clip);
        for (std::size_t pose = 0; pose < count; ++pose) {
            addTarget(rest, prototype_->shapeAt(clip, float(pose) / float(count)));
            targetNames_.emplace_back(fmt::format("{} {}", clipLabel(posedMesh, clip), pose));
        }
    }
}

void GlbMesh::addTarget(const PosedMesh::Shape& rest, const PosedMesh::Shape& posed) {
    for (auto& [section, primitive] : primitives_) {
        Value target;
        target.edit("POSITION") = addOffsets(partOf(rest.positions, *section), partOf(posed.positions, *section),
                                             GlbFile::Use::Position, *file_);
        if (primitive["attributes"].find("NORMAL"))
            target.edit("NORMAL") = addOffsets(partOf(rest.normals, *section), partOf(posed.normals, *section),
                                               GlbFile::Use::Attribute, *file_);
        primitive.edit("targets").editItems().push_back(std::move(target));
    }
}

std::size_t GlbMesh::meshIn(std::uint32_t color) {
    if (const auto known = meshes_.find(color); known != meshes_.end()) return known->second;
    Value mesh = Value::Object{{"name", name_}};
    for (auto [section, primitive] : primitives_) {
        primitive.edit("material") = addGlbMaterial(look_->materialOf(section->material, color), *file_);
        mesh.edit("primitives").editItems().push_back(std::move(primitive));
    }
    if (!targetNames_.empty()) mesh.edit("extras").edit("targetNames") = targetNames_;
    return meshes_[color] = file_->add("meshes", std::move(mesh));
}

std::vector<float> GlbMesh::weightsOf(const InstanceSample& instanceSample) const {
    std::vector<float> weights(targetNames_.size());
    for (const auto& [clip, phase, weight] : instanceSample.clips) {
        if (weight == 0) continue;
        const std::size_t count = targetsIn(*prototype_, clip);
        const std::span<float> own = std::span(weights).subspan(firstTargets_.at(clip), count);
        const float place = phase * float(count);
        const auto before = std::size_t(place);
        const float past = place - float(before);
        own[before % count] += weight * (1 - past);
        own[(before + 1) % count] += weight * past;
    }
    return weights;
}

GlbCloth::GlbCloth(const Bake::ClothTrack& clothTrack, const std::string& name, GlbFile& file) {
    Value primitive;
    PosedMesh::Shape first;
    PosedMesh::Shape last;
    clothTrack.vertices.play([&](std::size_t moment, std::span<const Bake::ClothTrack::Vertex> vertices) {
        if (vertices.empty()) return;
        PosedMesh::Shape shape;
        for (const auto& [position, normal] : vertices) {
            shape.positions.push_back(position);
            shape.normals.push_back(normal);
        }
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
    primitive.edit("material") = addGlbMaterial(clothTrack.material, file);
    mesh = file.add("meshes", Value::Object{{"name", name}, {"primitives", Value::Array(1, primitive)}});
}

}  // namespace covey
