#include "app/render/lighting.h"

#include "core/drawing/light_uniforms.h"

namespace covey {

void Lighting::show(const LightUniforms& uniforms) {
    variant_ = QString::fromStdString(uniforms.variant);
    fogVariant_ = QString::fromStdString(uniforms.fogVariant);
    skyVariant_ = QString::fromStdString(uniforms.skyVariant);
    sun_ = toQt(uniforms.sun);
    sunSpace_ = toQt(uniforms.sunSpace);
    cascades_ = toQt(uniforms.cascades);
    std::ranges::transform(uniforms.irradiance, irradiance_.begin(), [](const glm::mat4& form) { return toQt(form); });
    weather_ = toQt(uniforms.weather);
    backdrop_ = toQt(uniforms.backdrop);
    toPicture_ = toQt(uniforms.toPicture);
    hasGround_ = uniforms.hasGround;
    groundIsWater_ = uniforms.groundIsWater;

    const Texture smooth{.wrap = {Texture::Wrap::Repeat, Texture::Wrap::Clamp}, .hasMipmaps = false};
    skyTable_.show(uniforms.skyTable, smooth);
    reflections_.show(uniforms.reflections, smooth);
    panorama_.show(uniforms.panorama, smooth);
    if (!uniforms.lamps.isNull()) lamps_.show(uniforms.lamps, ImageTexture::exact());
    if (!uniforms.noise.isNull()) noise_.show(uniforms.noise, {});

    atlasSize_ = {uniforms.atlasSize.x, uniforms.atlasSize.y};
    while (tiles_.size() < uniforms.tiles.size()) tiles_.emplace_back().setParent(this);
    for (std::size_t at = 0; at < uniforms.tiles.size(); ++at) {
        const auto& [area, eye, projection] = uniforms.tiles[at];
        tiles_[at].show(eye, projection, {area.corner.x, area.corner.y, area.texels, area.texels});
    }
    if (const int count = int(uniforms.tiles.size()); std::exchange(tileCount_, count) != count)
        emit tileCountChanged();
    emit changed();
}

}  // namespace covey
