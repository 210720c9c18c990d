#include "app/render/draw_calls.h"

#include <list>

#include <QJSEngine>

#include "app/render/qt_types.h"

namespace covey {

DrawCall::DrawCall() {
    using Vertex = GpuMesh::Vertex;
    // QML deletes what a function returns, unless it has a parent.
    for (ImageTexture& texture : textures_) texture.setParent(this);
    setStride(sizeof(Vertex));
    addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, uv), Attribute::F32Type);
    addAttribute(Attribute::TexCoord1Semantic, offsetof(Vertex, secondUv), Attribute::F32Type);
    // Qt would multiply a color by the instance's, in sRGB and whether or not the material takes the tint.
    addAttribute(Attribute::BinormalSemantic, offsetof(Vertex, color), Attribute::F32Type);
    addAttribute(Attribute::TangentSemantic, offsetof(Vertex, color) + sizeof(Vec3), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    // Qt sorts by these alone, which leaves the order to `layer`.
    setBounds({-1, -1, -1}, {1, 1, 1});
}

void DrawCall::show(const MeshBatch& batch, const QByteArray& rows, std::size_t section, DrawCall& first) {
    ownTable_.setRows(&first == this ? rows : QByteArray());
    ownFrames_.show(&first == this ? batch.mesh->frames : Image(), ImageTexture::exact());
    const GpuMesh::Section& source = batch.mesh->sections[section];
    if (!holds(*batch.mesh, section)) showGeometry(source);
    mesh_ = batch.mesh;
    section_ = section;
    frames_ = &first.ownFrames_;
    if (std::exchange(table_, &first.ownTable_) != &first.ownTable_) emit changed();
    showMaterial({batch, section});
}

void DrawCall::release() {
    if (!std::exchange(mesh_, nullptr)) return;
    ownTable_.setRows({});
    ownFrames_.show({}, ImageTexture::exact());
    table_ = &ownTable_;
    frames_ = &ownFrames_;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an Image gives its format a default.
    showGeometry({});
    emit changed();
}

void DrawCall::showGeometry(const GpuMesh::Section& section) {
    setVertexData(bytesOf(section.vertices));
    setIndexData(bytesOf(section.triangles));
    update();
    for (std::size_t input = 0; input < textures_.size(); ++input)
        textures_.at(input).show(section.images.at(input), section.material.textures.at(input));
}

void DrawCall::showMaterial(const MaterialUniforms& material) {
    if (std::exchange(material_, material) == material) return;
    moving_ = material.moving;
    blends_ = material.blends;
    culled_ = material.culled;
    variant_ = QString::fromStdString(std::string(material.variant));
    lowVariant_ = QString::fromStdString(std::string(material.lowVariant));
    isMasked_ = material.isMasked;
    factors_ = toQt(material.factors);
    std::ranges::transform(material.uvTransforms, uvTransforms_.begin(),
                           [](const glm::mat4& one) { return toQt(one); });
    emit changed();
}

DrawCall* DrawCalls::append() {
    beginInsertRows({}, rowCount(), rowCount());
    DrawCall* call = calls_.emplace_back(std::make_unique<DrawCall>()).get();
    QJSEngine::setObjectOwnership(call, QJSEngine::CppOwnership);
    endInsertRows();
    return call;
}

void DrawCalls::show(const std::vector<MeshBatch>& batches, const std::vector<QByteArray>& rows) {
    std::vector<float> depths;
    for (const MeshBatch& batch : batches)
        if (batch.blends()) depths.push_back(batch.depth);
    std::ranges::sort(depths);

    // Each search is short, because the order seldom changes.
    std::list<DrawCall*> free;
    for (const std::unique_ptr<DrawCall>& call : calls_) free.push_back(call.get());
    const auto take = [&](const auto& fits) -> DrawCall* {
        const auto found = std::ranges::find_if(free, fits);
        if (found == free.end()) return nullptr;
        DrawCall* call = *found;
        free.erase(found);
        return call;
    };
    std::vector<std::vector<DrawCall*>> byBatch;
    for (const MeshBatch& batch : batches) {
        std::vector<DrawCall*>& own = byBatch.emplace_back();
        for (std::size_t section = 0; section < batch.materials.size(); ++section)
            own.push_back(take([&](const DrawCall* call) { return call->holds(*batch.mesh, section); }));
    }

    for (std::size_t at = 0; at < batches.size(); ++at) {
        const MeshBatch& batch = batches[at];
        std::vector<DrawCall*>& own = byBatch[at];
        if (rows[at].isEmpty() && std::ranges::count(own, nullptr) == std::ssize(own)) continue;
        for (std::size_t section = 0; section < own.size(); ++section) {
            if (!own[section]) own[section] = take([](const DrawCall* /*call*/) { return true; });
            if (!own[section]) own[section] = append();
            own[section]->show(batch, rows[at], section, *own.front());
            if (batch.blends())
                own[section]->setProperty("layer", int(std::ranges::lower_bound(depths, batch.depth) - depths.begin()));
        }
    }
    for (DrawCall* call : free) call->release();
}

}  // namespace covey
