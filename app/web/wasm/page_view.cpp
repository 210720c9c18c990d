#include "app/web/wasm/page_view.h"

#include <fmt/format.h>

namespace covey {
namespace {

std::uintptr_t addressOf(const void* data) { return reinterpret_cast<std::uintptr_t>(data); }

template <class T>
std::string jsonOfArray(const std::vector<T>& items) {
    return fmt::format("[{},{}]", addressOf(items.data()), items.size() * sizeof(T) / sizeof(float));
}

std::string jsonOfImage(const Image& image, const Texture& sampler) {
    if (image.isNull()) return "null";
    return fmt::format("[{},{},{},{},{},{},{},{},{}]", addressOf(image.bytes().data()), image.size().x, image.size().y,
                       int(image.format()), int(sampler.wrap[0]), int(sampler.wrap[1]), sampler.isMagnifiedSmoothly,
                       sampler.isMinifiedSmoothly, sampler.hasMipmaps);
}

/// What `make` gives for each position below `count`, as a list.
template <class Make>
std::string jsonOfList(std::size_t count, const Make& make) {
    std::string text = "[";
    for (std::size_t at = 0; at < count; ++at) text += (at > 0 ? "," : "") + make(at);
    return text + ']';
}

/// Writes one picture's JSON. Its matrices go into a list, and the JSON has the position of the first of each group.
class PictureWriter {
public:
    explicit PictureWriter(std::vector<glm::mat4>& matrices) : matrices_(&matrices) {}

    std::size_t add(std::initializer_list<glm::mat4> group) {
        matrices_->insert(matrices_->end(), group);
        return matrices_->size() - group.size();
    }
    std::size_t camera(const AffineTransform& eye, const glm::mat4& projection) {
        return add({matrixOf(eye), projection});
    }

    std::string batch(const MeshBatch& batch) {
        const std::string sections =
            jsonOfList(batch.materials.size(), [&](std::size_t at) { return section(batch, at); });
        return fmt::format(R"({{"mesh":{},"rows":{},"depth":{},"frames":{},"sections":{}}})",
                           addressOf(batch.mesh.get()), jsonOfArray(batch.rows),
                           std::isfinite(batch.depth) ? batch.depth : 0, jsonOfImage(batch.mesh->frames, exact_),
                           sections);
    }

    std::string light(const LightUniforms& light) {
        const Texture smooth{.wrap = {Texture::Wrap::Repeat, Texture::Wrap::Clamp}, .hasMipmaps = false};
        const std::string tiles = jsonOfList(light.tiles.size(), [&](std::size_t at) {
            const auto& [area, eye, projection] = light.tiles[at];
            return fmt::format("[{},{},{},{}]", area.corner.x, area.corner.y, area.texels, camera(eye, projection));
        });
        return fmt::format(
            R"({{"variant":"{}","fogVariant":"{}","skyVariant":"{}","hasGround":{},"groundIsWater":{},"matrices":{},)"
            R"("atlas":[{},{}],"tiles":{},"lamps":{},"skyTable":{},"reflections":{},"panorama":{},"noiseMap":{}}})",
            light.variant, light.fogVariant, light.skyVariant, light.hasGround, light.groundIsWater,
            add({light.sun, light.sunSpace, light.cascades, light.irradiance[0], light.irradiance[1],
                 light.irradiance[2], light.weather, light.backdrop, light.toPicture}),
            light.atlasSize.x, light.atlasSize.y, tiles, jsonOfImage(light.lamps, exact_),
            jsonOfImage(light.skyTable, smooth), jsonOfImage(light.reflections, smooth),
            jsonOfImage(light.panorama, smooth), jsonOfImage(light.noise, {}));
    }

private:
    std::string section(const MeshBatch& batch, std::size_t at) {
        const GpuMesh::Section& own = batch.mesh->sections[at];
        const MaterialUniforms material(batch, at);
        const auto& uvs = material.uvTransforms;
        return fmt::format(
            R"({{"vertices":{},"triangles":{},"images":{},"moving":{},"culled":{},"blends":{},"masked":{},)"
            R"("variant":"{}","lowVariant":"{}","matrices":{}}})",
            jsonOfArray(own.vertices), jsonOfArray(own.triangles),
            jsonOfList(
                own.images.size(),
                [&](std::size_t input) { return jsonOfImage(own.images.at(input), own.material.textures.at(input)); }),
            material.moving, material.culled, material.blends, material.isMasked, material.variant, material.lowVariant,
            add({material.factors, uvs[0], uvs[1], uvs[2], uvs[3], uvs[4]}));
    }

    const Texture exact_{.isMagnifiedSmoothly = false, .isMinifiedSmoothly = false, .hasMipmaps = false};
    std::vector<glm::mat4>* matrices_;
};

}  // namespace

View PageView::view() const { return fixed_ ? View{fixed_->eye, fixed_->lens, size_} : orbit_.view(size_); }

void PageView::resize(Vec2 size) {
    size_ = glm::max(size, 1.F);
    if (framed_) orbit_.frame(*framed_, size_);
}

void PageView::move(Vec2 turn, Vec2 pan, float zoom) {
    if (fixed_) orbit_ = Orbit::from(*fixed_, orbit_.distance);
    fixed_.reset();
    framed_.reset();
    followsScene_ = false;
    orbit_.turn(turn);
    orbit_.pan(pan, size_);
    orbit_.zoom(zoom);
}

void PageView::lookThrough(const AffineTransform& eye, const Camera& lens) {
    fixed_ = View::through(eye, lens, size_);
    isHomeward_ = followsScene_ = false;
}

void PageView::follow(const DrawList& list) {
    const std::optional<EntityIndex> camera = list.scene().camera;
    if (std::exchange(isHomeward_, false)) {
        const Extent extent = sceneExtent(list);
        orbit_ = {};
        fixed_.reset();
        framed_ = camera ? std::nullopt : std::optional(extent);
        followsScene_ = camera.has_value();
        if (camera && !extent.isEmpty())
            orbit_.distance = std::max(list.viewThrough(*camera).depthOf(extent.center()), 2.F);
        resize(size_);
    }
    if (followsScene_ && camera) fixed_ = list.viewThrough(*camera);
}

std::string PageView::draw(const Frame& frame, const ImageDecoder& images, RenderQuality quality, float pixelRatio,
                           bool isTransparent) {
    auto list = std::make_shared<const DrawList>(presenter_.present(frame));
    follow(*list);
    View seen = view();
    seen.size = glm::max(glm::round(seen.size * pixelRatio), 1.F);
    Picture next{std::make_unique<const PackedScene>(std::move(list), seen, PackingOptions{detailOf(quality), true},
                                                     std::vector<std::string>(), images, picture_.packed.get())};
    const PackedScene& packed = *next.packed;
    const PassUniforms passes(
        packed, {.view = seen, .nearest = orbit_.distance / 100, .quality = quality, .isTransparent = isTransparent});
    const Viewpoint& viewpoint = passes.viewpoint;
    next.light = LightUniforms(packed, viewpoint);

    PictureWriter writer(next.matrices);
    std::string text = fmt::format(
        R"({{"camera":{},"mirror":{},"passes":{},"light":{},"batches":{},"particles":{},"sprites":{})",
        writer.camera(viewpoint.eye(), viewpoint.projection()),
        passes.hasMirror ? std::to_string(writer.camera(viewpoint.mirrorEye(), viewpoint.mirrorProjection())) : "null",
        writer.add({glm::mat4(passes.occlusion, {passes.film, 0}, glm::vec4(0), glm::vec4(0))}),
        writer.light(next.light),
        jsonOfList(packed.meshes.batches.size(),
                   [&](std::size_t at) { return writer.batch(packed.meshes.batches[at]); }),
        jsonOfList(particlePasses, [&](std::size_t at) { return jsonOfArray(packed.particles.passes.at(at)); }),
        jsonOfImage(packed.atlas->image(), {.wrap = {Texture::Wrap::Clamp, Texture::Wrap::Clamp}}));
    text += fmt::format(R"(,"matrices":{}}})", jsonOfArray(next.matrices));
    picture_ = std::move(next);
    return text;
}

}  // namespace covey
