#include "core/io/export/usd/usd_surfaces.h"

#include "core/base/hash.h"
#include "core/io/export/bake/surface.h"
#include "core/sim/cloth_state.h"

namespace covey {

void UsdSurfaces::addPosedMesh(const PosedMesh& posedMesh, const PosedMesh::Shape& shape, std::uint32_t color) {
    int number = 0;
    for (const PosedMesh::Section& section : posedMesh.sections) {
        if (section.triangles.empty()) continue;
        text_->open("Mesh", fmt::format("mesh{}", number++), {bindingSchema});
        addFaces(section.triangles, posedMesh.uvs.empty() ? std::span<const Vec2>() : partOf(posedMesh.uvs, section),
                 partOf(posedMesh.colors, section), section.material, linearOf(color));
        text_->value("float3[] extent", boxAround(partOf(shape.positions, section)));
        text_->list("point3f[] points", partOf(shape.positions, section));
        if (hasNormals(shape, section)) {
            text_->perVertex("normal3f[] normals");
            text_->list("normal3f[] normals", partOf(shape.normals, section));
        }
        text_->close();
    }
}

void UsdSurfaces::addClothTrack(const Bake::ClothTrack& clothTrack) {
    using Vertex = Bake::ClothTrack::Vertex;
    addFaces(trianglesOfGrid(clothTrack.cloth.columns, clothTrack.cloth.rows), clothTrack.uvs(), {},
             clothTrack.material, Vec3(1));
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

void UsdSurfaces::addFaces(std::span<const std::uint32_t> triangles, std::span<const Vec2> uvs,
                           std::span<const glm::vec4> colors, const Material& source, Vec3 tint) {
    text_->line("uniform bool doubleSided = 1");
    text_->line("uniform token subdivisionScheme = \"none\"");
    text_->list("int[] faceVertexCounts", std::vector(triangles.size() / 3, 3));
    text_->list("int[] faceVertexIndices", triangles);
    tint *= Vec3(source.color);
    if (std::ranges::all_of(colors, [](glm::vec4 color) { return color == glm::vec4(1); })) {
        text_->list("color3f[] primvars:displayColor", std::array{tint});
    } else {
        text_->perVertex("color3f[] primvars:displayColor");
        text_->list("color3f[] primvars:displayColor", colors, [&](glm::vec4 color) { return Vec3(color) * tint; });
    }
    Shading material{.texture = textureOf(source.textures[Material::BaseColor].image), .glow = source.emission};
    if (!material.texture.empty()) {
        material.tint = tint;
        material.isCutOut = source.alpha != Material::Alpha::Opaque;
        // USD counts a picture's rows from the bottom.
        text_->perVertex("texCoord2f[] primvars:st");
        text_->list("texCoord2f[] primvars:st", uvs, [](Vec2 uv) { return Vec2(uv.x, 1 - uv.y); });
    }
    const auto number = std::size_t(std::ranges::find(materials_, material) - materials_.begin());
    if (number == materials_.size()) materials_.push_back(material);
    text_->line(fmt::format("rel material:binding = <{}/material{}>", scope_, number));
}

std::string UsdSurfaces::textureOf(const std::shared_ptr<const std::string>& image) {
    if (!image || imageTypeOf(*image).empty()) return "";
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
        addMaterial(materials_[number]);
        text_->close();
    }
}

void UsdSurfaces::addMaterial(const Shading& material) {
    const std::string path = text_->path();
    const bool isTextured = !material.texture.empty();
    const auto openShader = [&](std::string_view name, std::string_view id) {
        text_->open("Shader", name);
        text_->value("uniform token info:id", usdQuoted(id));
    };
    const auto connect = [&](std::string_view declaration, std::string_view shader, std::string_view output) {
        text_->line(fmt::format("{}.connect = <{}/{}.outputs:{}>", declaration, path, shader, output));
    };
    connect("token outputs:surface", "surface", "surface");
    openShader("surface", "UsdPreviewSurface");
    connect("color3f inputs:diffuseColor", isTextured ? "texture" : "reader", isTextured ? "rgb" : "result");
    text_->value("color3f inputs:emissiveColor", material.glow);
    text_->line("float inputs:roughness = 1");
    if (material.isCutOut) {
        connect("float inputs:opacity", "texture", "a");
        text_->line("float inputs:opacityThreshold = 0.3");
    }
    text_->line("token outputs:surface");
    text_->close();

    openShader("reader", isTextured ? "UsdPrimvarReader_float2" : "UsdPrimvarReader_float3");
    text_->value("string inputs:varname", usdQuoted(isTextured ? "st" : "displayColor"));
    text_->line(isTextured ? "float2 outputs:result" : "float3 outputs:result");
    text_->close();
    if (!isTextured) return;

    openShader("texture", "UsdUVTexture");
    text_->line(fmt::format("asset inputs:file = @./{}@", material.texture));
    text_->line(
        fmt::format("float4 inputs:scale = ({}, {}, {}, 1)", material.tint.r, material.tint.g, material.tint.b));
    connect("float2 inputs:st", "reader", "result");
    for (const char* fixed : {"token inputs:sourceColorSpace = \"sRGB\"", "token inputs:wrapS = \"repeat\"",
                              "token inputs:wrapT = \"repeat\"", "float3 outputs:rgb", "float outputs:a"})
        text_->line(fixed);
    text_->close();
}

}  // namespace covey
