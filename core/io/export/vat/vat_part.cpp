#include "core/io/export/vat/vat_part.h"

#include "core/io/export/bake/surface.h"
#include "core/io/export/gltf/glb_materials.h"
#include "core/io/export/gltf/glb_meshes.h"
#include "core/sim/cloth_state.h"

namespace covey {
namespace {

/// An importer may reorder and split vertices, so each carries its number in its second UVs. Both parts are exact in a
/// half float, and an importer that turns v into 1 - v leaves it as far from 0.5.
void addVertexNumbers(std::size_t first, std::size_t count, Value& primitive, GlbFile& file) {
    constexpr std::size_t perRow = 1024;
    std::vector<Vec2> uvs;
    for (std::size_t vertex = first; vertex < first + count; ++vertex)
        uvs.emplace_back(vertex % perRow, vertex / perRow + 1);
    const std::size_t accessor = file.addVectors<Vec2>(uvs);
    Value& attributes = primitive.edit("attributes");
    if (!attributes.find("TEXCOORD_0")) attributes.edit("TEXCOORD_0") = accessor;
    attributes.edit("TEXCOORD_1") = accessor;
}

/// A flat-shaded section has no normals, so it gets those of the triangles at each vertex.
PosedMesh::Shape withAllNormals(PosedMesh::Shape shape, const PosedMesh& mesh) {
    for (const PosedMesh::Section& section : mesh.sections) {
        if (hasNormals(shape, section)) continue;
        const std::span<const Vec3> positions = partOf(shape.positions, section);
        const std::span normals = std::span(shape.normals).subspan(section.firstVertex, section.vertices);
        for (std::size_t at = 0; at + 2 < section.triangles.size(); at += 3) {
            const std::span corners = std::span(section.triangles).subspan(at, 3);
            const Vec3 face = glm::cross(positions[corners[1]] - positions[corners[0]],
                                         positions[corners[2]] - positions[corners[0]]);
            for (const std::uint32_t corner : corners) normals[corner] += face;
        }
        for (Vec3& normal : normals) normal = lengthSquared(normal) > 0 ? glm::normalize(normal) : worldUp;
    }
    return shape;
}

}  // namespace

VatPart VatPart::of(const Bake::BakedInstanceSet& instanceSet, const std::set<std::uint32_t>& clipsToHold,
                    const std::string& name, GlbFile& file) {
    const MeshPrototype& prototype = instanceSet.prototype;
    const PosedMesh& mesh = prototype.posedMesh();
    GlbGeometry geometry(prototype, name, file);
    for (std::size_t at = 0; const PosedMesh::Section* section : geometry.sections())
        addVertexNumbers(section->firstVertex, section->vertices, geometry.primitives()[at++].json, file);
    const auto materialOf = [&](Material own) {
        for (Texture& texture : own.textures)
            if (texture.uvSet == 1) texture = {};
        return addGlbMaterialToTint(own, instanceSet.look, file);
    };
    const std::vector clips(clipsToHold.begin(), clipsToHold.end());
    VatPart part{.entity = prototype.entity(),
                 .mesh = geometry.meshWith(materialOf),
                 .vertices = mesh.rest.positions.size(),
                 .instances = instanceSet.mostAtOnce,
                 .stepsPerClip = prototype.posesInEach(clips)};
    for (const std::uint32_t clip : clips) part.clips[clip] = clipLabel(mesh, clip);
    part.playSamples = [&instanceSet](const VisitSamples& visit) { instanceSet.instanceSamples.play(visit); };
    part.playPoses = [&prototype, clips, steps = part.stepsPerClip](const auto& visit) {
        visit(withAllNormals(prototype.shapeAt(std::nullopt, 0), prototype.posedMesh()));
        for (const std::uint32_t clip : clips)
            for (std::size_t step = 0; step <= steps; ++step)
                visit(withAllNormals(prototype.shapeAt(clip, float(step) / float(steps)), prototype.posedMesh()));
    };
    return part;
}

VatPart VatPart::of(const Bake::ClothTrack& clothTrack, std::size_t frames, const std::string& name, GlbFile& file) {
    using Vertices = std::span<const Bake::ClothTrack::Vertex>;
    PosedMesh::Shape rest;
    clothTrack.vertices.play([&](std::size_t /*moment*/, Vertices vertices) {
        if (rest.positions.empty()) rest = Bake::ClothTrack::shapeOf(vertices);
    });
    Material white = clothTrack.material;
    white.color = glm::vec4(1);
    const std::vector<Vec2> uvs = clothTrack.uvs();
    GlbGeometry geometry(name, file);
    addVertexNumbers(0, uvs.size(),
                     geometry.addPrimitive(white, {rest.positions, rest.normals, {uvs}},
                                           trianglesOfGrid(clothTrack.cloth.columns, clothTrack.cloth.rows)),
                     file);

    // A shader takes a step of half a clip or more for one that goes backward, so even a short bake has four.
    const std::size_t steps = std::max<std::size_t>(frames - 1, 4);
    VatPart part{.entity = clothTrack.entity,
                 .isCloth = true,
                 .mesh = geometry.meshWith([&](const Material& own) { return addGlbMaterialToTint(own, {}, file); }),
                 .vertices = uvs.size(),
                 .instances = 1,
                 .clips = {{0, "cloth"}},
                 .stepsPerClip = steps};
    part.playSamples = [&clothTrack, steps](const VisitSamples& visit) {
        InstanceSample sample;
        clothTrack.vertices.play([&](std::size_t moment, Vertices vertices) {
            if (const auto color = clothTrack.colors.find(moment); color != clothTrack.colors.end())
                sample.color = color->second;
            sample.clips[0] = {0, float(moment) / float(steps), 1};
            sample.hasJumped = clothTrack.jumps.contains(moment);
            visit(moment, {&sample, vertices.empty() ? 0U : 1U});
        });
    };
    part.playPoses = [&clothTrack, rest, padding = steps + 1 - frames](const auto& visit) {
        PosedMesh::Shape shape = rest;
        visit(shape);
        clothTrack.vertices.play([&](std::size_t /*moment*/, Vertices vertices) {
            if (!vertices.empty()) shape = Bake::ClothTrack::shapeOf(vertices);
            visit(shape);
        });
        for (std::size_t added = 0; added < padding; ++added) visit(shape);
    };
    return part;
}

}  // namespace covey
