#include "app/render/shape_geometry.h"

#include <span>

#include <QVector3D>

#include "app/render/qt_types.h"
#include "core/assets/built_in_shapes.h"
#include "core/present/appearance.h"

namespace covey {
namespace {

struct PackedVertex {
    Vec3 position;
    Vec3 normal;  ///< Faces are shaded flat, from their own slope, so the first number is free to hold the shade.
    Vec3 swing;
    float lag;
};

}  // namespace

void ShapeGeometry::setShape(int shape) {
    shape_ = shape;
    const Mesh mesh = std::size_t(shape) < shapeCount ? meshOf(Shape(shape)) : farLodMesh();
    std::vector<PackedVertex> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Mesh::Vertex& vertex : mesh.vertices)
        vertices.push_back({vertex.position, {vertex.shade, 0, 0}, vertex.swing, vertex.lag});

    clear();
    setStride(sizeof(PackedVertex));
    setVertexData(bytesOf(vertices));
    setIndexData(bytesOf(mesh.indices));
    addAttribute(Attribute::PositionSemantic, offsetof(PackedVertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(PackedVertex, normal), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(PackedVertex, swing), Attribute::F32Type);
    addAttribute(Attribute::TexCoord1Semantic, offsetof(PackedVertex, swing) + 2 * sizeof(float), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U16Type);
    setBounds({-1, -1, -1}, {1, 1, 1});
    update();
    emit shapeChanged();
}

}  // namespace covey
