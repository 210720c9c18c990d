#include "core/formats/glb/glb_meshes.h"

#include <fmt/format.h>
#include "core/base/trig.h"
#include "core/formats/take/surface.h"

namespace covey {
namespace {

bool isTextured(const Model::Material& material) { return material.image && !imageTypeOf(*material.image).empty(); }

/// Matte and two-sided, as on the stage.
std::size_t addMaterial(const Model::Material& source, Vec3 tint, const std::string& fallbackName, GlbFile& file) {
    const glm::vec4 color = glm::clamp(source.color * glm::vec4(tint, 1), 0.F, 1.F);
    const Vec3 glow = glm::clamp(source.glow, 0.F, 1.F);
    Value surface = Value::Object{{"baseColorFactor", listOf(std::span(&color.x, 4))}, {"metallicFactor", 0}};
    if (isTextured(source)) surface.edit("baseColorTexture").edit("index") = file.addTexture(source.image);
    Value material = Value::Object{{"name", source.name.empty() ? fallbackName : source.name},
                                   {"pbrMetallicRoughness", surface},
                                   {"doubleSided", true}};
    if (glow != Vec3(0)) material.edit("emissiveFactor") = listOf(std::span(&glow.x, 3));
    if (source.isCutOut) {
        material.edit("alphaMode") = "MASK";
        material.edit("alphaCutoff") = 0.3;
    }
    return file.addOnce("materials", material);
}

std::size_t addOffsets(std::span<const Vec3> from, std::span<const Vec3> to, GlbFile::Use use, GlbFile& file) {
    std::vector<Vec3> offsets(from.size());
    std::ranges::transform(to, from, offsets.begin(), std::minus());
    return file.addVectors<Vec3>(offsets, use);
}

}  // namespace

GlbFigure::GlbFigure(const Take::Troupe& troupe, std::string name, GlbFile& file)
    : role_(&troupe.role), file_(&file), name_(std::move(name)) {
    const Figure& figure = role_->figure();
    const Figure::Shape rest = role_->shapeAt(std::nullopt, 0);
    std::vector<glm::vec4> colors = figure.colors;
    for (glm::vec4& color : colors) color = glm::clamp(color, 0.F, 1.F);
    for (const Figure::Section& section : figure.sections) {
        if (section.triangles.empty()) continue;
        Value attributes;
        attributes.edit("POSITION") = file.addVectors(partOf(rest.positions, section), GlbFile::Use::Position);
        if (hasNormals(rest, section)) attributes.edit("NORMAL") = file.addVectors(partOf(rest.normals, section));
        if (isTextured(section.material)) attributes.edit("TEXCOORD_0") = file.addVectors(partOf(figure.uvs, section));
        if (std::cmp_less(std::ranges::count(partOf(colors, section), glm::vec4(1)), section.vertices))
            attributes.edit("COLOR_0") = file.addVectors(partOf(colors, section));
        primitives_.emplace_back(
            &section, Value::Object{{"attributes", attributes}, {"indices", file.addIndices(section.triangles)}});
    }
    for (const std::size_t clip : troupe.clips) {
        firstTargets_[clip] = targetNames_.size();
        const std::size_t count = targetsIn(*role_, clip);
        for (std::size_t pose = 0; pose < count; ++pose) {
            addTarget(rest, role_->shapeAt(clip, float(pose) / float(count)));
            targetNames_.emplace_back(fmt::format("{} {}", clipLabel(figure, clip), pose));
        }
    }
}

void GlbFigure::addTarget(const Figure::Shape& rest, const Figure::Shape& posed) {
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

std::size_t GlbFigure::meshIn(std::uint32_t color) {
    if (const auto known = meshes_.find(color); known != meshes_.end()) return known->second;
    Value mesh = Value::Object{{"name", name_}};
    for (auto [section, primitive] : primitives_) {
        primitive.edit("material") = addMaterial(section->material, linearOf(color), Color::rgb(color).text(), *file_);
        mesh.edit("primitives").editItems().push_back(std::move(primitive));
    }
    if (!targetNames_.empty()) mesh.edit("extras").edit("targetNames") = targetNames_;
    return meshes_[color] = file_->add("meshes", std::move(mesh));
}

std::vector<float> GlbFigure::weightsOf(const Actor& actor) const {
    std::vector<float> weights(targetNames_.size());
    for (const auto& [clip, phase, weight] : actor.strokes) {
        if (weight == 0) continue;
        const std::size_t count = targetsIn(*role_, clip);
        const std::span<float> own = std::span(weights).subspan(firstTargets_.at(clip), count);
        const float place = phase * float(count);
        const auto before = std::size_t(place);
        const float past = place - float(before);
        // Two poses a quarter of a beat apart give a sine exactly, with no weight below 0, which Blender would clamp.
        const SinCos shares = role_->swings() ? sinCosDegrees(90.0 * past) : SinCos{past, 1 - past};
        own[before % count] += weight * shares.cos;
        own[(before + 1) % count] += weight * shares.sin;
    }
    return weights;
}

GlbCloth::GlbCloth(const Take::Sheet& sheet, const std::string& name, GlbFile& file) {
    Value primitive;
    Figure::Shape first;
    Figure::Shape last;
    sheet.vertices.play([&](std::size_t moment, std::span<const Take::Sheet::Vertex> vertices) {
        if (vertices.empty()) return;
        Figure::Shape shape;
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
    attributes.edit("TEXCOORD_0") = file.addVectors<Vec2>(sheet.uvs());
    primitive.edit("indices") = file.addIndices(trianglesOfGrid(sheet.cloth.columns, sheet.cloth.rows));
    primitive.edit("material") = addMaterial(sheet.material, Vec3(1), name, file);
    mesh = file.add("meshes", Value::Object{{"name", name}, {"primitives", Value::Array(1, primitive)}});
}

}  // namespace covey
