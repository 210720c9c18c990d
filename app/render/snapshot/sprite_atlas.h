#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <QImage>

namespace covey {

class AssetStore;
struct Emitter;
struct ResolvedScene;

/// All of a scene's sprites in one image, so that particles of any emitters can be sorted and drawn together.
class SpriteAtlas {
public:
    struct Cell {
        QRectF area;       ///< In shares of the atlas, from its top left.
        float aspect = 1;  ///< The image's height over its width.
        float reach = 1;   ///< How many times the particle's size it is drawn at.
    };

    /// `earlier` itself, if that holds the same images.
    static std::shared_ptr<const SpriteAtlas> of(const ResolvedScene& scene, AssetStore& assets,
                                                 std::shared_ptr<const SpriteAtlas> earlier);

    const QImage& image() const { return image_; }
    /// The emitter is one of the scene's.
    Cell cellOf(const Emitter& emitter) const;

private:
    /// False if they do not fit at this size.
    bool pack(int largest);

    std::map<std::string, QImage, std::less<>> sprites_;
    std::map<std::string_view, QRect> areas_;
    QImage image_;
};

}  // namespace covey
