#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/drawing/image.h"

namespace covey {

struct Emitter;
struct ResolvedScene;

/// All of a scene's sprites in one image, so that particles of any emitters can be sorted and drawn together.
class SpriteAtlas {
public:
    struct Cell {
        Vec2 corner{0};  ///< This and its size are shares of the atlas, from its top left.
        Vec2 size{0};
        float aspect = 1;  ///< The image's height over its width.
        float reach = 1;   ///< How many times the particle's size it is drawn at.
    };

    /// `earlier` itself, if that holds the same images.
    static std::shared_ptr<const SpriteAtlas> of(const ResolvedScene& scene, AssetStore& assets,
                                                 const ImageDecoder& images,
                                                 std::shared_ptr<const SpriteAtlas> earlier);

    const Image& image() const { return image_; }
    /// The emitter is one of the scene's.
    Cell cellOf(const Emitter& emitter) const;

private:
    /// False if they do not fit at this size.
    bool pack(int largest);

    std::map<std::string, Image, std::less<>> sprites_;
    std::map<std::string_view, std::array<glm::ivec2, 2>> areas_;  ///< The corner and the size of each, in texels.
    Image image_;
};

}  // namespace covey
