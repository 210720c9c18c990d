#include "app/render/cloth_meshes.h"

#include "app/files/images.h"
#include "app/render/qt_types.h"
#include "core/present/draw_list.h"
#include "core/sim/cloth_state.h"
#include "core/sim/frame.h"

namespace covey {
namespace {

struct ClothVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

}  // namespace

std::vector<ClothSnapshot> ClothSnapshot::allIn(const DrawList& list, const std::vector<bool>& hidden) {
    std::vector<ClothSnapshot> snapshots;
    for (const auto& [entity, size, positions, normals] : list.cloths) {
        const std::optional<Cloth>& cloth = list.entity(entity)->cloth;
        if (!cloth || positions.empty() || hidden[entity]) continue;
        const Result<QImage> image = cloth->image.empty() ? Problem{} : spriteImage(*list.assets, cloth->image);
        ClothSnapshot snapshot{{size.x, size.y},
                               {},
                               {positions[0], positions[0]},
                               image ? Qt::white : toQt(cloth->color),
                               image ? *image : QImage()};
        std::vector<ClothVertex> vertices;
        for (std::size_t at = 0; at < positions.size(); ++at) {
            vertices.push_back({positions[at], normals[at], Vec2(at % size.x, at / size.x) / Vec2(size - 1)});
            snapshot.bounds = snapshot.bounds.joined({positions[at], positions[at]});
        }
        snapshot.vertices = bytesOf(vertices);
        snapshots.push_back(std::move(snapshot));
    }
    return snapshots;
}

ClothMesh::ClothMesh() {
    texture_.setParent(this);
    setStride(sizeof(ClothVertex));
    addAttribute(Attribute::PositionSemantic, offsetof(ClothVertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(ClothVertex, normal), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(ClothVertex, uv), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
}

void ClothMesh::show(const ClothSnapshot& snapshot) {
    if (std::exchange(grid_, snapshot.grid) != snapshot.grid)
        setIndexData(bytesOf(trianglesOfGrid(grid_.width(), grid_.height())));
    setVertexData(snapshot.vertices);
    setBounds(toQt(snapshot.bounds.low), toQt(snapshot.bounds.high));
    update();
    texture_.show(snapshot.image);
    if (std::exchange(color_, snapshot.color) != snapshot.color) emit colorChanged();
}

void ClothMeshes::show(const std::vector<ClothSnapshot>& snapshots) {
    while (meshes_.size() < snapshots.size()) meshes_.emplace_back().setParent(this);
    for (std::size_t at = 0; at < snapshots.size(); ++at) meshes_[at].show(snapshots[at]);
    if (std::exchange(count_, int(snapshots.size())) != int(snapshots.size())) emit countChanged();
}

}  // namespace covey
