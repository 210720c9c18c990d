#include "core/drawing/sprite_atlas.h"

#include <algorithm>

#include "core/assets/sprites.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {
namespace {

constexpr int largestAtlas = 4096;
/// Clear pixels round each, so that a small particle does not show its sprite's neighbors.
constexpr int gutter = 16;

std::string_view spriteOf(const Emitter& emitter) {
    return emitter.hasHalo() ? glowSprite : std::string_view(emitter.sprite);
}

/// One texel of a copy that has this size, which is no larger: the mean of those that it covers.
glm::u8vec4 scaledTexel(const Image& sprite, glm::ivec2 size, glm::ivec2 texel) {
    const glm::ivec2 first = texel * sprite.size() / size;
    const glm::ivec2 end = (texel + 1) * sprite.size() / size;
    glm::ivec4 sum(0);
    for (int row = first.y; row < end.y; ++row)
        for (int column = first.x; column < end.x; ++column) sum += sprite.at<glm::u8vec4>(column, row);
    const int count = (end.x - first.x) * (end.y - first.y);
    return (sum + count / 2) / count;
}

}  // namespace

std::shared_ptr<const SpriteAtlas> SpriteAtlas::of(const ResolvedScene& scene, AssetStore& assets,
                                                   const ImageDecoder& images,
                                                   std::shared_ptr<const SpriteAtlas> earlier) {
    auto atlas = std::make_shared<SpriteAtlas>();
    atlas->sprites_["dot"] = images.anySprite(assets, "dot");
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<Emitter>& emitter = entity->emitter;
        if (!emitter || atlas->sprites_.contains(spriteOf(*emitter))) continue;
        const std::string name(spriteOf(*emitter));
        if (const Image image = images.anySprite(assets, name); !image.isNull()) atlas->sprites_[name] = image;
    }
    if (earlier && earlier->sprites_ == atlas->sprites_) return earlier;
    int largest = largestSprite;
    while (!atlas->pack(largest)) largest /= 2;
    return atlas;
}

bool SpriteAtlas::pack(int largest) {
    glm::ivec2 next(gutter);
    glm::ivec2 used(0);
    for (const auto& [name, sprite] : sprites_) {
        const glm::ivec2 size = glm::min(sprite.size(), largest);
        if (next.x + size.x + gutter > largestAtlas) next = {gutter, used.y};
        areas_[name] = {next, size};
        next.x += size.x + gutter;
        used = glm::max(used, {next.x, next.y + size.y + gutter});
    }
    if (used.y > largestAtlas && largest > 1) return false;
    used = glm::min(used, largestAtlas);
    std::vector texels(std::size_t(used.x) * std::size_t(used.y), glm::u8vec4(0));
    for (const auto& [name, sprite] : sprites_) {
        const auto [corner, size] = areas_[name];
        for (int row = 0; row < std::min(size.y, used.y - corner.y); ++row)
            for (int column = 0; column < size.x; ++column)
                texels[std::size_t(corner.y + row) * std::size_t(used.x) + std::size_t(corner.x + column)] =
                    scaledTexel(sprite, size, {column, row});
    }
    image_ = Image(used.x, std::move(texels));
    return true;
}

SpriteAtlas::Cell SpriteAtlas::cellOf(const Emitter& emitter) const {
    const auto found = sprites_.find(spriteOf(emitter));
    const auto& [name, sprite] = found == sprites_.end() ? *sprites_.find("dot") : *found;
    const auto [corner, size] = areas_.at(name);
    return {Vec2(corner) / Vec2(image_.size()), Vec2(size) / Vec2(image_.size()),
            float(sprite.size().y) / float(sprite.size().x), name == glowSprite ? glowReach : 1};
}

}  // namespace covey
