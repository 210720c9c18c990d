#pragma once

#include <map>
#include <span>
#include "core/io/export/bake/bake.h"
#include "core/io/export/usd/usd_materials.h"

namespace covey {

/// Writes meshes and, at the end, the materials that they share.
class UsdSurfaces {
public:
    /// `scope` is the path of the prim that will hold the materials.
    UsdSurfaces(UsdText& text, ExportSink& sink, std::string scope)
        : text_(&text), sink_(&sink), scope_(std::move(scope)) {}

    /// A Mesh for each section, in the prim that is open.
    void addPosedMesh(const PosedMesh& posedMesh, const PosedMesh::Shape& shape, const BakedLook& look,
                      std::uint32_t color);
    /// Overrides the colors of those Meshes, in a prim that refers to them.
    void recolorPosedMesh(const PosedMesh& posedMesh, const BakedLook& look, std::uint32_t color);
    /// Into a Mesh that is open, and has `bindingSchema`.
    void addClothTrack(const Bake::ClothTrack& clothTrack);
    /// Into the scope, which is open.
    void addMaterials();

    static constexpr const char* bindingSchema = "prepend apiSchemas = [\"MaterialBindingAPI\"]";

private:
    /// All of a Mesh but its points and normals. `colors` is empty, or one for each vertex.
    void addFaces(std::span<const std::uint32_t> triangles, const std::array<std::span<const Vec2>, 2>& uvs,
                  std::span<const glm::vec4> colors, const Material& source);
    /// The display color and the material of a Mesh.
    void addColors(std::span<const glm::vec4> colors, const Material& source);
    std::string textureOf(const std::shared_ptr<const std::string>& image);

    UsdText* text_;
    ExportSink* sink_;
    std::string scope_;
    std::vector<UsdMaterial> materials_;
    std::map<std::shared_ptr<const std::string>, std::string> textures_;
};

}  // namespace covey
