#include "core/drawing/gpu_mesh.h"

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
        const Image& image = (packed++)->images[Material::BaseColor];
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
                const glm::ivec2 texel =
                    glm::clamp(glm::ivec2(place * Vec2(image.size())), glm::ivec2(0), image.size() - 1);
                color *= glm::convertSRGBToLinear(Vec3(image.at<glm::u8vec4>(texel.x, texel.y)) / 255.F);
            }
            sum += glm::vec4(color, 1) * glm::length(glm::cross(b - a, c - a)) * float(stride);
        }
    }
    return glm::max(Vec3(sum) / sum.w, 0.F);
}

std::shared_ptr<const GpuMesh> makeGpuMesh(AssetStore& assets, const ImageDecoder& images, const PosedMesh& mesh,
                                           std::span<const std::uint32_t> clips) {
    auto made = std::make_shared<GpuMesh>();
    std::vector<GpuMesh::Vertex> vertices;
    vertices.reserve(mesh.uvs.size());
    for (std::size_t at = 0; at < mesh.uvs.size(); ++at)
        vertices.push_back({mesh.rest.positions[at], mesh.rest.normals[at], mesh.uvs[at],
                            mesh.secondUvs.empty() ? Vec2(0) : mesh.secondUvs[at], mesh.colors[at]});
    BakedClips baked(mesh, clips);
    for (std::size_t slot = 0; slot < baked.moving.size(); ++slot) vertices[baked.moving[slot]].slot = float(slot);
    made->takeFrames(std::move(baked));

    for (const PosedMesh::Section& section : mesh.sections) {
        if (section.triangles.empty()) continue;
        const std::span own = std::span(vertices).subspan(section.firstVertex, section.vertices);
        GpuMesh::Section& packed = made->sections.emplace_back(
            // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an Image gives its format a default.
            GpuMesh::Section{{own.begin(), own.end()}, section.triangles, section.material});
        for (std::size_t input = 0; input < packed.images.size(); ++input)
            if (const Texture& texture = section.material.textures.at(input))
                packed.images.at(input) = images.texture(assets, texture.image);
    }
    made->meanColor = meanColorOf(mesh, *made);
    return made;
}

}  // namespace

void GpuMesh::takeFrames(BakedClips baked) {
    bounds = baked.bounds;
    if (baked.moving.empty()) return;
    std::vector<glm::vec4> texels = std::exchange(baked.texels, {});
    texels.resize(((texels.size() - 1) / textureWidth + 1) * textureWidth, glm::vec4(0));
    frames = Image(textureWidth, std::move(texels));
    clips = std::move(baked);
}

std::shared_ptr<const GpuMesh> GpuMesh::of(AssetStore& assets, const ImageDecoder& images,
                                           const std::shared_ptr<const PosedMesh>& mesh,
                                           const std::vector<std::uint32_t>& clips) {
    const std::vector<std::uint32_t> baked = mesh->clips.empty() ? std::vector<std::uint32_t>() : clips;
    return assets.derived<GpuMesh>(std::pair(mesh, baked), 8,
                                   [&] { return makeGpuMesh(assets, images, *mesh, baked); });
}

std::shared_ptr<const GpuMesh> GpuMesh::ofCloth(const ClothSurface& cloth, const Image& image) {
    const auto& [entity, size, positions, normals] = cloth;
    auto made = std::make_shared<GpuMesh>(GpuMesh{.bounds = {positions[0], positions[0]}});
    std::vector<Vertex> vertices;
    vertices.reserve(positions.size());
    for (std::size_t at = 0; at < positions.size(); ++at) {
        vertices.push_back({positions[at], normals[at], Vec2(at % size.x, at / size.x) / Vec2(size - 1)});
        made->bounds = made->bounds.joined({positions[at], positions[at]});
    }
    const Material material = clothMaterial(!image.isNull());
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an Image gives its format a default.
    made->sections.push_back({std::move(vertices), trianglesOfGrid(size.x, size.y), material, {image}});
    return made;
}

}  // namespace covey
