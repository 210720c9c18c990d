#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include "core/base/math/vec.h"
#include "core/base/problem.h"
#include "core/schema/json/value.h"

namespace covey {

/// Of an emitter file, and of the image in one once that is unpacked.
inline constexpr std::size_t maxEmitterFileBytes = std::size_t{16} << 20U;

/// An image that is ready to be a sprite.
struct FoundTexture {
    std::string sprite;  ///< What the field is set to.
    Vec2 pixels{1};
};

/// How an importer gets at images. Each says why not if it cannot.
struct TextureSource {
    std::function<Result<FoundTexture>(const std::string& name)> beside;
    std::function<Result<FoundTexture>(std::string_view bytes)> embedded;
};

/// Reads SpriteKit's .sks, Particle Designer's .pex or cocos2d's .plist, whichever the bytes are. It gives an entity's
/// components, and a warning for each thing that could not be carried over.
Result<Value> importEmitter(std::string_view bytes, const TextureSource& textures);

}  // namespace covey
