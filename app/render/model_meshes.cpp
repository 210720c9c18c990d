#include "app/render/model_meshes.h"

#include "app/render/qt_types.h"
#include "app/render/snapshot/instance_row.h"
#include "core/present/appearance.h"

namespace covey {
ModelMesh::ModelMesh() {
    using Vertex = GpuMesh::Vertex;
    texture_.setParent(this);
    setStride(sizeof(Vertex));
    addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, uv), Attribute::F32Type);
    addAttribute(Attribute::TexCoord1Semantic, offsetof(Vertex, slot), Attribute::F32Type);
    addAttribute(Attribute::ColorSemantic, offsetof(Vertex, color), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
}

void ModelMesh::show(ModelShare& share, std::size_t section) {
    const auto& [vertices, triangles, material, image] = share.gpuMesh->sections[section];
    setVertexData(vertices);
    setIndexData(triangles);
    setBounds(toQt(share.gpuMesh->bounds.low), toQt(share.gpuMesh->bounds.high));
    update();
    texture_.show(image);
    table_ = &share.table;
    frames_ = &share.frames;
    moving_ = int(share.gpuMesh->moving);
    color_ = {toQt(Vec3(material.color)), material.color.w};
    cutoff_ = material.alpha != Material::Alpha::Opaque ? 0.3 : -1;
    glow_ = toQt(material.emission);
    emit changed();
}

// A change in the number of meshes makes all their models anew. As with a LastingTexture, Qt drops the renderer's copy
// with the old model, and makes the next one empty.
void ModelMesh::itemChange(ItemChange change, const ItemChangeData& data) {
    QQuick3DGeometry::itemChange(change, data);
    if (change == ItemSceneChange && data.sceneManager) setVertexData(vertexData());
}

void ModelMeshes::show(const std::vector<ModelSnapshot>& snapshots) {
    std::size_t count = 0;
    bool hasShifted = false;
    for (std::size_t at = 0; at < snapshots.size(); ++at) {
        const GpuMesh& gpuMesh = *snapshots[at].gpuMesh;
        ModelShare& share = at < shares_.size() ? shares_[at] : shares_.emplace_back();
        share.table.setRows(snapshots[at].rows);
        if (std::exchange(share.gpuMesh, snapshots[at].gpuMesh) != snapshots[at].gpuMesh) {
            hasShifted = true;
            const qsizetype rowBytes = GpuMesh::textureWidth * qsizetype{sizeof(glm::vec4)};
            share.frames.setFormat(QQuick3DTextureData::RGBA32F);
            share.frames.setSize(
                {GpuMesh::textureWidth, int(std::max<qsizetype>(gpuMesh.frames.size() / rowBytes, 1))});
            share.frames.setTextureData(gpuMesh.frames.leftJustified(rowBytes, 0));
        }
        for (std::size_t section = 0; section < gpuMesh.sections.size(); ++section, ++count) {
            if (count == meshes_.size()) meshes_.emplace_back().setParent(this);
            if (hasShifted) meshes_[count].show(share, section);
        }
    }
    for (std::size_t at = snapshots.size(); at < shares_.size(); ++at) shares_[at].gpuMesh.reset();
    if (std::exchange(count_, int(count)) != int(count)) emit countChanged();
}

}  // namespace covey
