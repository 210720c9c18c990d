#include "app/stage/cloth_meshes.h"

#include "app/files/images.h"
#include "app/stage/qt_types.h"
#include "core/present/draw_list.h"
#include "core/sim/drape.h"
#include "core/sim/frame.h"

namespace covey {
namespace {

struct ClothVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

}  // namespace

std::vector<ClothPicture> ClothPicture::allIn(const DrawList& list, const std::vector<bool>& hidden) {
    std::vector<ClothPicture> pictures;
    for (const auto& [entity, size, positions, normals] : list.cloths) {
        const std::optional<Cloth>& cloth = list.entity(entity)->cloth;
        if (!cloth || positions.empty() || hidden[entity]) continue;
        const Result<QImage> image = cloth->image.empty() ? Problem{} : spriteImage(*list.assets, cloth->image);
        ClothPicture picture{{size.x, size.y},
                             {},
                             {positions[0], positions[0]},
                             image ? Qt::white : toQt(cloth->color),
                             image ? *image : QImage()};
        std::vector<ClothVertex> vertices;
        for (std::size_t at = 0; at < positions.size(); ++at) {
            vertices.push_back({positions[at], normals[at], Vec2(at % size.x, at / size.x) / Vec2(size - 1)});
            picture.bounds = picture.bounds.joined({positions[at], positions[at]});
        }
        picture.vertices = bytesOf(vertices);
        pictures.push_back(std::move(picture));
    }
    return pictures;
}

ClothMesh::ClothMesh() {
    texture_.setParent(this);
    setStride(sizeof(ClothVertex));
    addAttribute(Attribute::PositionSemantic, offsetof(ClothVertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(ClothVertex, normal), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(ClothVertex, uv), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
}

void ClothMesh::show(const ClothPicture& picture) {
    if (std::exchange(grid_, picture.grid) != picture.grid)
        setIndexData(bytesOf(trianglesOfGrid(grid_.width(), grid_.height())));
    setVertexData(picture.vertices);
    setBounds(toQt(picture.bounds.low), toQt(picture.bounds.high));
    update();
    texture_.show(picture.image);
    if (std::exchange(color_, picture.color) != picture.color) emit colorChanged();
}

void ClothMeshes::show(const std::vector<ClothPicture>& pictures) {
    while (meshes_.size() < pictures.size()) meshes_.emplace_back().setParent(this);
    for (std::size_t at = 0; at < pictures.size(); ++at) meshes_[at].show(pictures[at]);
    if (std::exchange(count_, int(pictures.size())) != int(pictures.size())) emit countChanged();
}

}  // namespace covey
