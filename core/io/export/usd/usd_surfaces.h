#pragma once

#include <map>
#include <span>
#include "core/io/export/bake/bake.h"
#include "core/io/export/usd/usd_materials.h"

namespace covey {

/// Writes meshes and, at the end, the materials that they share. Vertices and colors that have been written once are
/// taken by reference from then on.
class UsdSurfaces {
public:
    /// Which of a prototype's shapes. With no clip, it is at rest.
    struct Pose {
        std::optional<std::size_t> clip;
        float phase = 0;

        auto operator<=>(const Pose&) const = default;
    };

    /// `scope` is the path of the prim that will hold the materials.
    UsdSurfaces(UsdText& text, ExportSink& sink, std::string scope)
        : text_(&text), sink_(&sink), scope_(std::move(scope)) {}

    /// A Mesh for each section, in the prim that is open. Returns the distance of its farthest vertex from the origin.
    /// With `hasInstanceColors`, a section that `takesInstanceColor` reads it from its `colorPrimvarOf`.
    float addPosedMesh(const Bake::BakedInstanceSet& instanceSet, Pose pose, std::uint32_t color,
                       bool hasInstanceColors = false);
    /// Into a Mesh that is open, and has `bindingSchema`.
    void addClothTrack(const Bake::ClothTrack& clothTrack);
    /// Into the scope, which is open.
    void addMaterials();

    /// A UsdPreviewSurface cannot multiply a texture by a primvar.
    static bool takesInstanceColor(const BakedLook& look, const PosedMesh::Section& section) {
        return !section.triangles.empty() && look.tints(section.material) &&
               !section.material.textures[Material::BaseColor];
    }
    /// By the section's position in its mesh.
    static std::string colorPrimvarOf(std::size_t section) { return fmt::format("color{}", section); }

    static constexpr const char* bindingSchema = "prepend apiSchemas = [\"MaterialBindingAPI\"]";

private:
    /// What a Mesh has besides its shape.
    struct Look {
        std::span<const glm::vec4> colors;  ///< Empty, or one for each vertex.
        Vec3 tint{1};
        bool isDoubleSided = false;
        std::size_t material = 0;
        bool isShared = false;  ///< Whether a second Mesh has it, so that it needs a class.
    };
    struct WrittenShape {
        std::string path;  ///< Of the prim that holds its Meshes.
        float reach = 0;
    };

    void addFaces(std::span<const std::uint32_t> triangles, const std::array<std::span<const Vec2>, 2>& uvs,
                  const Material& source);
    void addVertices(const PosedMesh::Shape& shape, const PosedMesh::Section& section);
    /// Its position in `looks_`, which gets it if it is new.
    std::size_t lookOf(const Bake::BakedInstanceSet& instanceSet, const PosedMesh::Section& section,
                       std::uint32_t color, const std::string& primvar);
    void addLook(const Look& look);
    /// Its position in the list, which gets it if it is new. `primvar` gives the base color, unless a texture does.
    std::size_t materialOf(const Material& source, Vec3 meanVertexColor, const std::string& primvar);
    std::string textureOf(const std::shared_ptr<const std::string>& image);

    UsdText* text_;
    ExportSink* sink_;
    std::string scope_;
    std::vector<UsdMaterial> materials_;
    std::vector<Look> looks_;
    /// Positions in `looks_`, by section and material.
    std::map<std::pair<const PosedMesh::Section*, std::size_t>, std::size_t> lookNumbers_;
    /// The same, by an instance set's look, a section and a color. It spares each pose the search for its material.
    std::map<std::tuple<const BakedLook*, const PosedMesh::Section*, std::uint32_t>, std::size_t> looksOfTints_;
    std::map<std::pair<MeshPrototype::Key, Pose>, WrittenShape> shapes_;
    std::map<std::shared_ptr<const std::string>, std::string> textures_;
};

}  // namespace covey
