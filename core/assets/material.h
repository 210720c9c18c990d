#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include <glm/mat3x2.hpp>
#include <glm/vec4.hpp>

#include "core/base/math/vec.h"

namespace covey {

/// One input of a material that varies over its surface.
struct Texture {
    enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

    std::shared_ptr<const std::string> image;  ///< As its file has it. Null if there is no texture.
    std::size_t uvSet = 0;                     ///< 0 or 1.
    glm::mat3x2 transform{1};                  ///< From (u, v, 1) to a place in the image, from its top left.
    std::array<Wrap, 2> wrap{};                ///< Across and down.
    bool isMagnifiedSmoothly = true;           ///< False shows each texel as a sharp square.
    bool isMinifiedSmoothly = true;
    bool hasMipmaps = true;

    explicit operator bool() const { return image != nullptr; }
    bool operator==(const Texture&) const = default;
};

/// glTF's metallic-roughness material. Colors are linear, and each factor multiplies its texture.
struct Material {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };
    /// Positions in `textures`. The base color and the emission are sRGB images. Roughness is in green, metalness in
    /// blue, and occlusion in red.
    enum Input : std::uint8_t { BaseColor, MetalnessRoughness, Normal, Occlusion, Emission };

    std::string name;
    glm::vec4 color{1};
    float metalness = 0;
    float roughness = 1;
    Vec3 emission{0};  ///< It may be above 1.
    float glow = 0;    ///< It also gives off this many times its base color, with any tint.
    float normalScale = 1;
    float occlusionStrength = 1;
    float specular = 1;  ///< Multiplies the 4% that a surface which is no metal reflects head on.
    /// The share of the light on one side that comes out of the other, as through a wing, a leaf or a flag.
    float translucency = 0;
    bool takesTint = true;  ///< False keeps its own color, as skin does, unless an appearance names it.
    std::array<Texture, 5> textures;
    Alpha alpha = Alpha::Opaque;
    float alphaCutoff = 0.5F;  ///< A mask leaves out whatever has less alpha.
    bool isDoubleSided = true;
    bool isUnlit = false;  ///< It shows its base color in any light.

    bool operator==(const Material&) const = default;
};

/// Matte, and lit from behind too. Its image, if it has one, is the base color's texture, and cuts it out.
inline Material clothMaterial(bool hasImage) {
    Material material{
        .roughness = 0.9F, .translucency = 0.35F, .alpha = hasImage ? Material::Alpha::Mask : Material::Alpha::Opaque};
    material.textures[Material::BaseColor].wrap.fill(Texture::Wrap::Clamp);
    return material;
}

}  // namespace covey
