#include "core/drawing/image.h"

#include <algorithm>
#include <bit>

#include "core/assets/sprites.h"
#include "core/schema/fields/sprite_names.h"

namespace covey {

glm::u16vec4 halfFloatsOf(glm::vec4 light) {
    glm::u16vec4 halves(0);
    for (int channel = 0; channel < 4; ++channel) {
        // The product has a half's exponent, and 13 more bits of mantissa, which are rounded off.
        const auto bits = std::bit_cast<std::uint32_t>(std::clamp(light[channel], 0.F, 65000.F) * 0x1p-112F);
        halves[channel] = std::uint16_t((bits + 0x1000U) >> 13U);
    }
    return halves;
}

Image ImageDecoder::anySprite(AssetStore& assets, const std::string& name) const {
    if (!isBuiltInSprite(name) && name != glowSprite) return sprite(assets, name);
    return *assets.derived<Image>(name, builtInSprites.size() + 1, [&] {
        const SpriteMask mask = builtInSprite(name);
        return std::make_shared<const Image>(SpriteMask::side,
                                             std::vector<glm::u8vec4>(mask.opacity.begin(), mask.opacity.end()));
    });
}

}  // namespace covey
