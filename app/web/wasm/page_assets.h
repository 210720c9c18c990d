#pragma once

#include <covey.h>

#include "core/drawing/image.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/scene.h"

namespace covey {

/// What a page has fetched and decoded for a scene. A browser can do neither at once, so it is told beforehand what
/// will be needed. Paths are relative to the scene.
class PageAssets : public ImageDecoder {
public:
    /// It reads the files that have been given. This must outlive it.
    covey_host host() { return {this, readFile, nullptr}; }

    /// The `files` that the library reads, as far as those that have been given tell; the `sprites`; and the `sounds`.
    Value neededBy(const Scene& scene);
    void giveFile(std::string path, std::string bytes) { files_[std::move(path)] = std::move(bytes); }
    /// Loads the scene's models, and lists their images, each as the address and the length of its file.
    Value texturesOf(const Scene& scene, AssetStore& assets);
    /// `texels` are RGBA bytes with straight alpha. The name of a texture is its position in that list.
    void giveSprite(std::string name, int width, std::span<const glm::u8vec4> texels);
    void giveTexture(std::size_t position, int width, std::span<const glm::u8vec4> texels);
    /// A warning for each model and environment that cannot be shown.
    static Problems problemsOf(const Scene& scene, AssetStore& assets);

    Image sprite(AssetStore& assets, const std::string& name) const override;
    Image texture(AssetStore& assets, const std::shared_ptr<const std::string>& file) const override;
    std::shared_ptr<const Panorama> panorama(AssetStore& assets, const std::string& path) const override;

private:
    static const void* readFile(void* self, const char* path, std::size_t* length);

    std::map<std::string, std::string, std::less<>> files_;
    std::map<std::string, Image, std::less<>> sprites_;
    std::vector<std::pair<std::shared_ptr<const std::string>, Image>> textures_;
    std::vector<std::shared_ptr<const void>> models_;  ///< Kept, so that their images' files stay the same objects.
};

}  // namespace covey
