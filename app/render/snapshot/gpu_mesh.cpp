#include "app/render/snapshot/gpu_mesh.h"

#include "app/files/images.h"
#include "app/render/qt_types.h"

namespace covey {
namespace {

/// 64 MiB.
constexpr std::size_t mostTexels = std::size_t{GpuMesh::textureWidth} * 2048;

/// The vertices that are not at rest at some moments of some clip.
std::vector<std::size_t> movingVertices(const PosedMesh& posedMesh) {
    std::vector<bool> moves(posedMesh.rest.positions.size());
    for (std::size_t clip = 0; clip < posedMesh.clips.size(); ++clip) {
        for (const float share : {0.F, 0.19F, 0.37F, 0.53F, 0.71F, 0.89F, 1.F}) {
            const PosedMesh::Shape shape = posedMesh.shapeAt(clip, share * posedMesh.clips[clip].seconds);
            for (std::size_t at = 0; at < moves.size(); ++at)
                moves[at] = moves[at] || shape.positions[at] != posedMesh.rest.positions[at];
        }
    }
    std::vector<std::size_t> moving;
    for (std::size_t at = 0; at < moves.size(); ++at)
        if (moves[at]) moving.push_back(at);
    return moving;
}

void bakeClips(const PosedMesh& posedMesh, const std::vector<std::size_t>& moving, GpuMesh& baked) {
    const float longest = std::ranges::max(posedMesh.clips, {}, &PosedMesh::Clip::seconds).seconds;
    const std::size_t room = mostTexels / (2 * moving.size() * posedMesh.clips.size());
    baked.moving = moving.size();
    baked.framesInClip = std::clamp<std::size_t>(std::size_t(30 * longest), std::min<std::size_t>(24, room - 1),
                                                 std::min<std::size_t>(room - 1, 600));
    std::vector<glm::vec4> texels;
    for (std::size_t clip = 0; clip < posedMesh.clips.size(); ++clip) {
        for (std::size_t frame = 0; frame <= baked.framesInClip; ++frame) {
            const PosedMesh::Shape shape =
                posedMesh.shapeAt(clip, posedMesh.clips[clip].seconds * float(frame) / float(baked.framesInClip));
            for (const std::size_t at : moving)
                texels.insert(texels.end(), {glm::vec4(shape.positions[at], 0), glm::vec4(shape.normals[at], 0)});
        }
    }
    texels.resize((texels.size() / GpuMesh::textureWidth + 1) * GpuMesh::textureWidth);
    baked.frames = bytesOf(texels);
}

Vec3 meanColorOf(const PosedMesh& posedMesh, const GpuMesh& baked) {
    constexpr float gamma = 2.2F;
    glm::vec4 sum(1e-12F);
    for (std::size_t at = 0; at < posedMesh.sections.size(); ++at) {
        const PosedMesh::Section& section = posedMesh.sections[at];
        const QImage& image = baked.sections[at].image;
        const QColor texel = image.isNull()
                                 ? Qt::white
                                 : image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
        const Vec3 color =
            Vec3(section.material.color) * glm::pow(Vec3(texel.redF(), texel.greenF(), texel.blueF()), Vec3(gamma));
        for (std::size_t first = 0; first < section.triangles.size(); first += 3) {
            const auto vertex = [&](std::size_t corner) {
                return section.firstVertex + section.triangles[first + corner];
            };
            const std::vector<Vec3>& points = posedMesh.rest.positions;
            const float area =
                glm::length(glm::cross(points[vertex(1)] - points[vertex(0)], points[vertex(2)] - points[vertex(0)]));
            sum += glm::vec4(color * Vec3(posedMesh.colors[vertex(0)]), 1) * area;
        }
    }
    return glm::pow(glm::max(Vec3(sum) / sum.w, 0.F), Vec3(1 / gamma));
}

std::shared_ptr<const GpuMesh> makeGpuMesh(AssetStore& assets, const PosedMesh& posedMesh) {
    auto baked = std::make_shared<GpuMesh>(GpuMesh{posedMesh.bounds});
    std::vector<std::size_t> moving = movingVertices(posedMesh);
    // With no room for two frames of each clip, it stays at rest.
    if (4 * moving.size() * posedMesh.clips.size() > mostTexels) moving.clear();
    if (!moving.empty()) bakeClips(posedMesh, moving, *baked);

    std::vector<GpuMesh::Vertex> vertices;
    vertices.reserve(posedMesh.uvs.size());
    for (std::size_t at = 0; at < posedMesh.uvs.size(); ++at)
        vertices.push_back({posedMesh.rest.positions[at], posedMesh.rest.normals[at], posedMesh.uvs[at], Vec2(-1),
                            posedMesh.colors[at]});
    for (std::size_t slot = 0; slot < moving.size(); ++slot) vertices[moving[slot]].slot = Vec2(float(slot));
    const QByteArray bytes = bytesOf(vertices);
    constexpr qsizetype vertexBytes = sizeof(GpuMesh::Vertex);
    for (const PosedMesh::Section& section : posedMesh.sections) {
        const auto image = section.material.textures[Material::BaseColor].image
                               ? textureImage(assets, section.material.textures[Material::BaseColor].image)
                               : nullptr;
        baked->sections.push_back(
            {bytes.mid(qsizetype(section.firstVertex) * vertexBytes, qsizetype(section.vertices) * vertexBytes),
             bytesOf(section.triangles), section.material, image && *image ? **image : QImage()});
    }
    baked->meanColor = meanColorOf(posedMesh, *baked);
    return baked;
}

}  // namespace

std::shared_ptr<const GpuMesh> GpuMesh::of(AssetStore& assets, const std::shared_ptr<const PosedMesh>& posedMesh) {
    return assets.derived<GpuMesh>(posedMesh, 8, [&] { return makeGpuMesh(assets, *posedMesh); });
}

}  // namespace covey
