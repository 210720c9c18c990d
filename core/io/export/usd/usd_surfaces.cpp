#include "core/io/export/usd/usd_surfaces.h"

#include "core/base/hash.h"
#include "core/io/export/bake/surface.h"
#include "core/sim/cloth_state.h"

namespace covey {

void UsdSurfaces::addPosedMesh(const PosedMesh& posedMesh, const PosedMesh::Shape& shape, const BakedLook& look,
                               std::uint32_t color) {
    int number = 0;
    for (const PosedMesh::Section& section : posedMesh.sections) {
        if (section.triangles.empty()) continue;
        text_->open("Mesh", fmt::format("mesh{}", number++), {bindingSchema});
        const auto uvsOf = [&](const std::vector<Vec2>& all) {
            return all.empty() ? std::span<const Vec2>() : partOf(all, section);
        };
        addFaces(section.triangles, {uvsOf(posedMesh.uvs), uvsOf(posedMesh.secondUvs)},
                 partOf(posedMesh.colors, section), look.materialOf(section.material, color));
        text_->value("float3[] extent", boxAround(partOf(shape.positions, section)));
        text_->list("point3f[] points", partOf(shape.positions, section));
        if (hasNormals(shape, section)) {
            text_->perVertex("normal3f[] normals");
            text_->list("normal3f[] normals", partOf(shape.normals, section));
        }
        text_->close();
    }
}

void UsdSurfaces::recolorPosedMesh(const PosedMesh& posedMesh, const BakedLook& look, std::uint32_t color) {
    int number = 0;
    for (const PosedMesh::Section& section : posedMesh.sections) {
        if (section.triangles.empty()) continue;
        const std::string name = fmt::format("mesh{}", number++);
        if (!look.tints(section.material)) continue;
        text_->open("Mesh", name);
        addColors(partOf(posedMesh.colors, section), look.materialOf(section.material, color));
        text_->close();
    }
}

void UsdSurfaces::addClothTrack(const Bake::ClothTrack& clothTrack) {
    using Vertex = Bake::ClothTrack::Vertex;
    const std::vector<Vec2> uvs = clothTrack.uvs();
    addFaces(trianglesOfGrid(clothTrack.cloth.columns, clothTrack.cloth.rows), {uvs}, {}, clothTrack.material);
    // While it is gone it is invisible, but its faces still need their points.
    const std::vector<Vertex> gone(clothTrack.cloth.vertices(), {Vec3(0), modelFront});
    const auto add = [&](std::string_view declaration, Vec3 Vertex::* part) {
        text_->samples(declaration, clothTrack.vertices, clothTrack.vertices.isStill(),
                       [&](std::span<const Vertex> all) { text_->putList(all.empty() ? gone : all, part); });
    };
    text_->samples("float3[] extent", clothTrack.vertices, clothTrack.vertices.isStill(),
                   [&](std::span<const Vertex> all) { text_->put(boxAround(all, &Vertex::position)); });
    add("point3f[] points", &Vertex::position);
    text_->perVertex("normal3f[] normals");
    add("normal3f[] normals", &Vertex::normal);
}

void UsdSurfaces::addFaces(std::span<const std::uint32_t> triangles, const std::array<std::span<const Vec2>, 2>& uvs,
                           std::span<const glm::vec4> colors, const Material& source) {
    text_->value("uniform bool doubleSided", source.isDoubleSided ? 1 : 0);
    text_->line("uniform token subdivisionScheme = \"none\"");
    text_->list("int[] faceVertexCounts", std::vector(triangles.size() / 3, 3));
    text_->list("int[] faceVertexIndices", triangles);
    for (const std::size_t set : {0U, 1U}) {
        if (!readsUvSet(source, set)) continue;
        const char* declaration = set == 0 ? "texCoord2f[] primvars:st" : "texCoord2f[] primvars:st1";
        // USD counts a picture's rows from the bottom.
        text_->perVertex(declaration);
        text_->list(declaration, uvs.at(set), [](Vec2 uv) { return Vec2(uv.x, 1 - uv.y); });
    }
    addColors(colors, source);
}

void UsdSurfaces::addColors(std::span<const glm::vec4> colors, const Material& source) {
    const Vec3 tint(source.color);
    if (std::ranges::all_of(colors, [](glm::vec4 color) { return color == glm::vec4(1); })) {
        text_->list("color3f[] primvars:displayColor", std::array{tint});
    } else {
        text_->perVertex("color3f[] primvars:displayColor");
        text_->list("color3f[] primvars:displayColor", colors, [&](glm::vec4 color) { return Vec3(color) * tint; });
    }
    // Meshes that differ only in their display color share a material.
    UsdMaterial material{source};
    material.material.name.clear();
    if (!source.textures[Material::BaseColor]) material.material.color = {Vec3(1), source.color.a};
    std::ranges::transform(source.textures, material.files.begin(),
                           [&](const Texture& texture) { return textureOf(texture.image); });
    const auto number = std::size_t(std::ranges::find(materials_, material) - materials_.begin());
    if (number == materials_.size()) materials_.push_back(material);
    text_->line(fmt::format("rel material:binding = <{}/material{}>", scope_, number));
}

std::string UsdSurfaces::textureOf(const std::shared_ptr<const std::string>& image) {
    if (!image) return "";
    std::string& name = textures_[image];
    // Its name is its content's, so the pieces of a split bake share it.
    if (name.empty())
        name = sink_->writeBeside(
            fmt::format("textures/{:016x}.{}", Hash().addText(*image).value(), imageTypeOf(*image)), *image);
    return name;
}

void UsdSurfaces::addMaterials() {
    for (std::size_t number = 0; number < materials_.size(); ++number) {
        text_->open("Material", fmt::format("material{}", number));
        materials_[number].writeTo(*text_);
        text_->close();
    }
}

}  // namespace covey
