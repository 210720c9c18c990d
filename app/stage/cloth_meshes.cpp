#include "app/stage/cloth_meshes.h"

#include "app/files/images.h"
#include "app/stage/qt_types.h"
#include "core/playback/frame.h"

namespace covey {
namespace {

struct ClothVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

}  // namespace

std::vector<ClothPicture> ClothPicture::allIn(const Frame& frame) {
    std::vector<ClothPicture> pictures;
    for (const ClothPlan& plan : frame.plan().cloths) {
        const Drape* drape = frame.drapeOf(plan.entity);
        if (!drape || frame.hides(plan.entity)) continue;
        const Result<QImage> image = plan.cloth->image.empty() ? Problem{} : spriteImage(plan.cloth->image);
        ClothPicture picture{{drape->columns, drape->rows},
                             {},
                             {drape->position[0], drape->position[0]},
                             image ? Qt::white : toQt(plan.cloth->color),
                             image ? *image : QImage()};
        std::vector<ClothVertex> vertices;
        for (std::size_t at = 0; at < drape->position.size(); ++at) {
            const Vec3 position = frame.vertex(*drape, at);
            vertices.push_back(
                {position, drape->normal[at],
                 Vec2(at % drape->columns, at / drape->columns) / Vec2(drape->columns - 1, drape->rows - 1)});
            picture.bounds = picture.bounds.joined({position, position});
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
