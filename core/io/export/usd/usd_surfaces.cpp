#include "core/io/export/usd/usd_surfaces.h"

#include <fmt/ranges.h>

#include "core/base/hash.h"
#include "core/io/export/bake/surface.h"
#include "core/sim/cloth_state.h"

namespace covey {

float UsdSurfaces::addPosedMesh(const Bake::BakedInstanceSet& instanceSet, Pose pose, std::uint32_t color,
                                bool hasInstanceColors) {
    const PosedMesh& mesh = instanceSet.prototype.posedMesh();
    const auto [written, isNewShape] =
        shapes_.try_emplace({instanceSet.prototype.key(), pose}, WrittenShape{text_->path()});
    const PosedMesh::Shape shape =
        isNewShape ? instanceSet.prototype.shapeAt(pose.clip, pose.phase) : PosedMesh::Shape();
    for (const Vec3 position : shape.positions)
        written->second.reach = std::max(written->second.reach, glm::length(position));

    for (std::size_t at = 0, number = 0; at < mesh.sections.size(); ++at) {
        const PosedMesh::Section& section = mesh.sections[at];
        if (section.triangles.empty()) continue;
        const std::size_t knownLooks = looks_.size();
        const bool isPerInstance = hasInstanceColors && takesInstanceColor(instanceSet.look, section);
        const std::size_t lookNumber =
            lookOf(instanceSet, section, color, isPerInstance ? colorPrimvarOf(at) : "displayColor");
        Look& look = looks_[lookNumber];
        look.isShared = lookNumber < knownLooks;

        // The first reference is the stronger, so the look overrides that of the Mesh which gives the shape.
        const std::string name = fmt::format("mesh{}", number++);
        std::vector<std::string> references;
        if (look.isShared) references.push_back(fmt::format("<{}/look{}>", scope_, lookNumber));
        if (!isNewShape) references.push_back(fmt::format("<{}/{}>", written->second.path, name));
        std::vector<std::string> metadata{bindingSchema};
        if (!references.empty())
            metadata.push_back(fmt::format("prepend references = [{}]", fmt::join(references, ", ")));
        text_->open("Mesh", name, metadata);
        if (isNewShape)
            addFaces(section.triangles, {partOf(mesh.uvs, section), partOf(mesh.secondUvs, section)}, section.material);
        if (!look.isShared) addLook(look);
        if (isNewShape) addVertices(shape, section);
        text_->close();
    }
    return written->second.reach;
}

std::size_t UsdSurfaces::lookOf(const Bake::BakedInstanceSet& instanceSet, const PosedMesh::Section& section,
                                std::uint32_t color, const std::string& primvar) {
    const auto [tinted, isNewTint] = looksOfTints_.try_emplace({&instanceSet.look, &section, color});
    if (!isNewTint) return tinted->second;
    const PosedMesh& mesh = instanceSet.prototype.posedMesh();
    const Material material = instanceSet.look.materialOf(section.material, color);
    const std::size_t index = materialOf(material, meanColorOf(mesh, section), primvar);
    const auto [known, isNew] = lookNumbers_.try_emplace({&section, index}, looks_.size());
    if (isNew) looks_.push_back({partOf(mesh.colors, section), material.color, material.isDoubleSided, index});
    return tinted->second = known->second;
}

void UsdSurfaces::addVertices(const PosedMesh::Shape& shape, const PosedMesh::Section& section) {
    text_->value("float3[] extent", boxAround(partOf(shape.positions, section)));
    text_->list("point3f[] points", partOf(shape.positions, section));
    if (!hasNormals(shape, section)) return;
    text_->perVertex("normal3f[] normals");
    text_->list("normal3f[] normals", partOf(shape.normals, section));
}

void UsdSurfaces::addClothTrack(const Bake::ClothTrack& clothTrack) {
    using Vertex = Bake::ClothTrack::Vertex;
    const std::vector<Vec2> uvs = clothTrack.uvs();
    addFaces(trianglesOfGrid(clothTrack.cloth.columns, clothTrack.cloth.rows), {uvs}, clothTrack.material);
    addLook({{}, clothTrack.material.color, true, materialOf(clothTrack.material, Vec3(1), "displayColor")});
    if (clothTrack.colors.size() > 1)
        text_->steps("color3f[] primvars:displayColor", clothTrack.colors,
                     [](std::uint32_t rgb) { return std::array{linearOf(rgb)}; });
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
                           const Material& source) {
    text_->line("uniform token subdivisionScheme = \"none\"");
    text_->list("int[] faceVertexCounts", std::vector(triangles.size() / 3, 3));
    text_->list("int[] faceVertexIndices", triangles);
    for (const std::size_t set : {0U, 1U}) {
        if (!readsUvSet(source, set) || uvs.at(set).empty()) continue;
        const char* declaration = set == 0 ? "texCoord2f[] primvars:st" : "texCoord2f[] primvars:st1";
        // USD counts a picture's rows from the bottom.
        text_->perVertex(declaration);
        text_->list(declaration, uvs.at(set), [](Vec2 uv) { return Vec2(uv.x, 1 - uv.y); });
    }
}

void UsdSurfaces::addLook(const Look& look) {
    text_->value("uniform bool doubleSided", look.isDoubleSided ? 1 : 0);
    if (std::ranges::all_of(look.colors, [](glm::vec4 color) { return color == glm::vec4(1); })) {
        text_->list("color3f[] primvars:displayColor", std::array{look.tint});
    } else {
        text_->perVertex("color3f[] primvars:displayColor");
        text_->list("color3f[] primvars:displayColor", look.colors,
                    [&](glm::vec4 color) { return Vec3(color) * look.tint; });
    }
    text_->line(fmt::format("rel material:binding = <{}/material{}>", scope_, look.material));
}

std::size_t UsdSurfaces::materialOf(const Material& source, Vec3 meanVertexColor, const std::string& primvar) {
    UsdMaterial material{source, {}, primvar, Vec3(source.color) * meanVertexColor};
    material.material.name.clear();
    // A preview surface cannot multiply a texture by vertex colors, so it takes their mean.
    material.material.color = {material.plainColor, source.color.a};
    std::ranges::transform(source.textures, material.files.begin(),
                           [&](const Texture& texture) { return textureOf(texture.image); });
    const auto number = std::size_t(std::ranges::find(materials_, material) - materials_.begin());
    if (number == materials_.size()) materials_.push_back(material);
    return number;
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
    for (std::size_t number = 0; number < looks_.size(); ++number) {
        if (!looks_[number].isShared) continue;
        text_->openClass(fmt::format("look{}", number), {bindingSchema});
        addLook(looks_[number]);
        text_->close();
    }
}

}  // namespace covey
