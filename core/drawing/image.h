#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "core/assets/asset_store.h"
#include "core/base/math/vec.h"

namespace covey {

struct Panorama;

/// RGBA texels, row by row from the top, with no gaps. They never change, and copies share them.
class Image {
public:
    /// The value is the bytes in a texel.
    enum class Format : std::uint8_t { Bytes = 4, HalfFloats = 8, Floats = 16 };

    Image() = default;
    /// `texels` keeps them alive.
    Image(glm::ivec2 size, Format format, std::shared_ptr<const void> texels)
        : size_(size), format_(format), texels_(std::move(texels)) {}
    /// `Texel` is a glm::u8vec4, a glm::u16vec4 of half floats, or a glm::vec4.
    template <class Texel>
    Image(int width, std::vector<Texel> texels)
        : size_(width, int(texels.size()) / width), format_(Format(sizeof(Texel))) {
        const auto owner = std::make_shared<const std::vector<Texel>>(std::move(texels));
        texels_ = {owner, owner->data()};
    }

    bool isNull() const { return !texels_; }
    glm::ivec2 size() const { return size_; }
    Format format() const { return format_; }
    /// Equal for copies of one image, and for no others that are alive.
    const std::shared_ptr<const void>& identity() const { return texels_; }
    template <class Texel>
    std::span<const Texel> texels() const {
        return {static_cast<const Texel*>(texels_.get()), bytes().size() / sizeof(Texel)};
    }
    template <class Texel>
    const Texel& at(int column, int row) const {
        return texels<Texel>()[std::size_t(row) * std::size_t(size_.x) + std::size_t(column)];
    }
    std::span<const std::byte> bytes() const {
        return {static_cast<const std::byte*>(texels_.get()),
                std::size_t(size_.x) * std::size_t(size_.y) * std::size_t(format_)};
    }

    bool operator==(const Image& other) const { return texels_ == other.texels_; }

private:
    glm::ivec2 size_{0};
    Format format_ = Format::Bytes;
    std::shared_ptr<const void> texels_;
};

/// Of light from 0 up. What is past a half float's range is held within it.
glm::u16vec4 halfFloatsOf(glm::vec4 light);

// In pixels across. Larger ones are scaled down.
inline constexpr int largestSprite = 1024;
inline constexpr int largestTexture = 4096;

/// Decodes a scene's images, which each program has a library of its own for. An image that cannot be read is null.
/// Asked again for the same one, it gives the same Image. Any thread may ask.
class ImageDecoder {
public:
    ImageDecoder() = default;
    virtual ~ImageDecoder() = default;
    ImageDecoder(const ImageDecoder&) = delete;
    ImageDecoder& operator=(const ImageDecoder&) = delete;

    /// Of a file or a data URL, in premultiplied bytes.
    virtual Image sprite(AssetStore& assets, const std::string& name) const = 0;
    /// Of a model, in bytes with straight alpha.
    virtual Image texture(AssetStore& assets, const std::shared_ptr<const std::string>& file) const = 0;
    virtual std::shared_ptr<const Panorama> panorama(AssetStore& assets, const std::string& path) const = 0;

    /// What a sprite's field names, which may also be a built-in one.
    Image anySprite(AssetStore& assets, const std::string& name) const;
};

}  // namespace covey
