#pragma once

#include <map>

#include "core/io/export/bake/bake.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// Triangles whose accessors are in the file. Any number of meshes, each with its own materials, can share them.
class GlbGeometry {
public:
    struct Primitive {
        const Material* material = nullptr;  ///< As the shape or the model has it.
        Value json;                          ///< Without a material.
    };
    /// The vertices of a primitive. A list that it lacks is empty.
    struct Vertices {
        std::span<const Vec3> positions;
        std::span<const Vec3> normals;
        std::array<std::span<const Vec2>, 2> uvs;
        std::span<const glm::vec4> colors;
    };

    /// With no primitives yet. Its meshes get this name.
    GlbGeometry(std::string name, GlbFile& file) : file_(&file), name_(std::move(name)) {}
    /// A primitive for each section of the prototype, at rest. The prototype must outlive it.
    GlbGeometry(const MeshPrototype& prototype, std::string name, GlbFile& file);

    /// Returns its JSON, which more can be added to. The material must outlive it.
    Value& addPrimitive(const Material& material, const Vertices& vertices, std::span<const std::uint32_t> triangles);
    /// For the geometry of a prototype: a morph target that takes it from `rest` to `posed`, with normals if that has
    /// any.
    void addTarget(const PosedMesh::Shape& rest, const PosedMesh::Shape& posed, std::string name);

    std::span<Primitive> primitives() { return primitives_; }
    std::size_t targets() const { return targetNames_.size(); }
    /// The mesh in which each primitive has the material that `materialOf` adds for its own. It is added once.
    std::size_t meshWith(const std::function<std::size_t(const Material& own)>& materialOf);

    /// The sections that a prototype's primitives are made of.
    std::span<const PosedMesh::Section* const> sections() const { return sections_; }

private:
    GlbFile* file_;
    std::string name_;
    std::vector<Primitive> primitives_;
    std::vector<const PosedMesh::Section*> sections_;
    Value::Array targetNames_;
    std::map<std::vector<std::size_t>, std::size_t> meshes_;  ///< By their materials.
};

/// A prototype's geometry, with a morph target for each pose of some clips.
class GlbMorphedMesh {
public:
    GlbMorphedMesh(const MeshPrototype& prototype, const std::set<std::uint32_t>& clips, std::string name,
                   GlbFile& file);

    std::vector<float> weightsOf(const InstanceSample& instanceSample) const;

    GlbGeometry geometry;

private:
    const MeshPrototype* prototype_;
    std::map<std::size_t, std::size_t> firstTargets_;  ///< By clip.
};

/// The cloth as it is first seen, and a morph target for each later shape.
struct GlbCloth {
    GlbCloth(const Bake::ClothTrack& clothTrack, const std::string& name, std::size_t material, GlbFile& file);

    std::size_t mesh = 0;
    std::size_t targets = 0;
    /// For each moment at which it is seen, its shape: 0 is the mesh's own, and the targets follow.
    std::map<std::size_t, std::size_t> shapes;
};

}  // namespace covey
