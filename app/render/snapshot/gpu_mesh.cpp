#include "app/render/snapshot/gpu_mesh.h"

#include "app/files/images/images.h"
#include "app/render/qt_types.h"
#include "core/base/color_space.h"
#include "core/present/draw_list.h"
#include "core/sim/cloth_state.h"

namespace covey {
namespace {

/// By area, with each triangle's color taken at its middle.
Vec3 meanColorOf(const PosedMesh& mesh, const GpuMesh& made) {
    constexpr std::size_t mostSamples = 1000;
    glm::vec4 sum(1e-12F);
    auto packed = made.sections.begin();
    for (const PosedMesh::Section& section : mesh.sections) {
        if (section.triangles.empty()) continue;
        const QImage& image = (packed++)->images[Material::BaseColor];
        const std::size_t stride = section.triangles.size() / 3 / mostSamples + 1;
        for (std::size_t first = 0; first < section.triangles.size(); first += 3 * stride) {
            const auto corners = [&](const auto& list) {
                const auto corner = [&](std::size_t offset) {
                    return list[section.firstVertex + section.triangles[first + offset]];
                };
                return std::array{corner(0), corner(1), corner(2)};
            };
            const auto [a, b, c] = corners(mesh.rest.positions);
            const auto uvs = corners(mesh.uvs);
            Vec3 color = Vec3(section.material.color * corners(mesh.colors)[0]);
            if (!image.isNull()) {
                const Vec2 place = glm::fract(section.material.textures[Material::BaseColor].transform *
                                              Vec3((uvs[0] + uvs[1] + uvs[2]) / 3.F, 1));
                color *= linearOf(
                    fromQt(image.pixelColor(std::clamp(int(place.x * float(image.width())), 0, image.width() - 1),
                                            std::clamp(int(place.y * float(image.height())), 0, image.height() - 1))));
            }
            sum += glm::vec4(color, 1) * glm::length(glm::cross(b - a, c - a)) * float(stride);
        }
    }
    return glm::max(Vec3(sum) / sum.w, 0.F);
}

void addFrames(BakedClips clips, GpuMesh& made) {
    made.bounds = clips.bounds;
    if (clips.moving.empty()) return;
    const std::vector<glm::vec4> texels = std::exchange(clips.texels, {});
    made.frames =
        QImage(GpuMesh::textureWidth, int((texels.size() - 1) / GpuMesh::textureWidth + 1), QImage::Format_RGBA32FPx4);
    if (made.frames.isNull()) throw std::bad_alloc();
    made.frames.fill(0);
    std::ranges::copy(texels, reinterpret_cast<glm::vec4*>(made.frames.bits()));
    made.clips = std::move(clips);
}

std::shared_ptr<const GpuMesh> makeGpuMesh(AssetStore& assets, const PosedMesh& mesh,
                                           std::span<const std::uint32_t> clips) {
    auto made = std::make_shared<GpuMesh>();
    std::vector<GpuMesh::Vertex> vertices;
    vertices.reserve(mesh.uvs.size());
    for (std::size_t at = 0; at < mesh.uvs.size(); ++at)
        vertices.push_back({mesh.rest.positions[at], mesh.rest.normals[at], mesh.uvs[at],
                            mesh.secondUvs.empty() ? Vec2(0) : mesh.secondUvs[at], mesh.colors[at]});
    BakedClips baked(mesh, clips);
    for (std::size_t slot = 0; slot < baked.moving.size(); ++slot) vertices[baked.moving[slot]].slot = float(slot);
    addFrames(std::move(baked), *made);

    for (const PosedMesh::Section& section : mesh.sections) {
        if (section.triangles.empty()) continue;
        GpuMesh::Section& packed = made->sections.emplace_back(
            GpuMesh::Section{bytesOf(std::span(vertices).subspan(section.firstVertex, section.vertices)),
                             bytesOf(section.triangles), section.material});
        for (std::size_t input = 0; input < packed.images.size(); ++input)
            if (const Texture& texture = section.material.textures.at(input))
                if (const auto image = textureImage(assets, texture.image); *image) packed.images.at(input) = **image;
    }
    made->meanColor = meanColorOf(mesh, *made);
    return made;
}

}  // namespace

std::shared_ptr<const GpuMesh> GpuMesh::of(AssetStore& assets, const std::shared_ptr<const PosedMesh>& mesh,
                                           const std::vector<std::uint32_t>& clips) {
    const std::vector<std::uint32_t> baked = mesh->clips.empty() ? std::vector<std::uint32_t>() : clips;
    return assets.derived<GpuMesh>(std::pair(mesh, baked), 8, [&] { return makeGpuMesh(assets, *mesh, baked); });
}

std::shared_ptr<const GpuMesh> GpuMesh::ofCloth(const ClothSurface& cloth, const QImage& image) {
    const auto& [entity, size, positions, normals] = cloth;
    auto made = std::make_shared<GpuMesh>(GpuMesh{.bounds = {positions[0], positions[0]}});
    std::vector<Vertex> vertices;
    vertices.reserve(positions.size());
    for (std::size_t at = 0; at < positions.size(); ++at) {
        vertices.push_back({positions[at], normals[at], Vec2(at % size.x, at / size.x) / Vec2(size - 1)});
        made->bounds = made->bounds.joined({positions[at], positions[at]});
    }
    const Material material = clothMaterial(!image.isNull());
    made->sections.push_back({bytesOf(vertices), bytesOf(trianglesOfGrid(size.x, size.y)), material, {image}});
    return made;
}

}  // namespace covey
