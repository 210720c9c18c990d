#include "app/render/snapshot/sprite_atlas.h"

#include <algorithm>

#include <QPainter>

#include "app/files/images/images.h"
#include "core/assets/asset_store.h"
#include "core/assets/sprites.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {
namespace {

constexpr int largestAtlas = 4096;
/// Clear pixels round each, so that a small particle does not show its sprite's neighbors.
constexpr int gutter = 16;

std::string_view spriteOf(const Emitter& emitter) {
    return emitter.sprite == "dot" && emitter.blend == ParticleBlend::Additive ? glowSprite
                                                                               : std::string_view(emitter.sprite);
}

}  // namespace

std::shared_ptr<const SpriteAtlas> SpriteAtlas::of(const ResolvedScene& scene, AssetStore& assets,
                                                   std::shared_ptr<const SpriteAtlas> earlier) {
    auto atlas = std::make_shared<SpriteAtlas>();
    atlas->sprites_["dot"] = *spriteImage(assets, "dot");
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<Emitter>& emitter = entity->emitter;
        if (!emitter || atlas->sprites_.contains(spriteOf(*emitter))) continue;
        const std::string name(spriteOf(*emitter));
        if (const Result<QImage> image = spriteImage(assets, name)) atlas->sprites_[name] = *image;
    }
    if (earlier && earlier->sprites_ == atlas->sprites_) return earlier;
    int largest = largestSprite;
    while (!atlas->pack(largest)) largest /= 2;
    return atlas;
}

bool SpriteAtlas::pack(int largest) {
    QPoint next(gutter, gutter);
    QSize used(0, 0);
    for (const auto& [name, sprite] : sprites_) {
        const QSize size = sprite.size().boundedTo({largest, largest});
        if (next.x() + size.width() + gutter > largestAtlas) next = {gutter, used.height()};
        areas_[name] = {next, size};
        next.rx() += size.width() + gutter;
        used = used.expandedTo({next.x(), next.y() + size.height() + gutter});
    }
    if (used.height() > largestAtlas && largest > 1) return false;
    image_ = QImage(used.boundedTo({largestAtlas, largestAtlas}), QImage::Format_RGBA8888_Premultiplied);
    image_.fill(Qt::transparent);
    QPainter painter(&image_);
    for (const auto& [name, sprite] : sprites_)
        painter.drawImage(areas_[name],
                          sprite.scaled(areas_[name].size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    return true;
}

SpriteAtlas::Cell SpriteAtlas::cellOf(const Emitter& emitter) const {
    const auto found = sprites_.find(spriteOf(emitter));
    const auto& [name, sprite] = found == sprites_.end() ? *sprites_.find("dot") : *found;
    const QTransform toShares = QTransform::fromScale(1.0 / image_.width(), 1.0 / image_.height());
    return {toShares.mapRect(QRectF(areas_.at(name))), float(sprite.height()) / float(sprite.width()),
            name == glowSprite ? glowReach : 1};
}

}  // namespace covey
