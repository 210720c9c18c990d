#include "app/web/wasm/page_assets.h"

#include <set>

#include "core/api/host_files.h"
#include "core/assets/model.h"
#include "core/drawing/sky/panorama.h"
#include "core/scene/loading.h"
#include "core/scene/rewrite_texts.h"
#include "core/schema/fields/sprite_names.h"

namespace covey {
namespace {

/// Those of the scene's texts that are of these kinds, as the running scene has them.
std::set<std::string> assetsOfKinds(const Scene& scene, std::initializer_list<TextKind> kinds) {
    std::set<std::string> names;
    withTextsRewritten(scene, [&](TextKind kind, const std::string& text) {
        if (std::ranges::count(kinds, kind) > 0 && !text.empty() &&
            (kind != TextKind::Sprite || !isBuiltInSprite(text)))
            names.insert(isDataUrl(text) ? text : assetPathFrom("", text));
        return text;
    });
    return names;
}

Loaded<Panorama> radianceFile(AssetStore& assets, const std::string& path) {
    const auto load = [](const std::string& file, AssetReader& reader) -> Loaded<Panorama> {
        const Result<std::string> bytes = reader.read(file, mostPanoramaBytes);
        if (bytes && !isRadiance(*bytes))
            return Problem{"", "a page reads only .hdr files; covey pack --web makes one"};
        return bytes ? decodePanorama(*bytes, decodeRadiance) : bytes.problems();
    };
    return assets.file<Panorama>(path, load, 1);
}

}  // namespace

const void* PageAssets::readFile(void* self, const char* path, std::size_t* length) {
    const auto& files = static_cast<PageAssets*>(self)->files_;
    const auto file = files.find(path);
    if (file == files.end()) return nullptr;
    *length = file->second.size();
    return file->second.data();
}

Value PageAssets::neededBy(const Scene& scene) {
    std::set<std::string> files = assetsOfKinds(scene, {TextKind::Model, TextKind::Cache, TextKind::Environment});
    AssetStore store(std::make_shared<HostFiles>(host()));
    for (const std::string& model : assetsOfKinds(scene, {TextKind::Model}))
        for (const std::string& sidecar : sidecarsOf(store, model)) files.insert(assetPathFrom("", sidecar));
    const auto listed = [](const std::set<std::string>& names) { return Value::Array(names.begin(), names.end()); };
    return Value::Object{{"files", listed(files)},
                         {"sprites", listed(assetsOfKinds(scene, {TextKind::Sprite, TextKind::Image}))},
                         {"sounds", listed(assetsOfKinds(scene, {TextKind::Audio}))}};
}

Value PageAssets::texturesOf(const Scene& scene, AssetStore& assets) {
    Value::Array listed;
    std::set<const std::string*> known;
    for (const std::string& path : assetsOfKinds(scene, {TextKind::Model})) {
        const Loaded<Model> model = modelFile(assets, path);
        if (!model) continue;
        models_.push_back(*model);
        for (const Material& material : (*model)->materials)
            for (const Texture& texture : material.textures) {
                if (!texture || !known.insert(texture.image.get()).second) continue;
                textures_.emplace_back(texture.image, Image());
                listed.emplace_back(
                    Value::Array{reinterpret_cast<std::uintptr_t>(texture.image->data()), texture.image->size()});
            }
    }
    return listed;
}

void PageAssets::giveSprite(std::string name, int width, std::span<const glm::u8vec4> texels) {
    std::vector premultiplied(texels.begin(), texels.end());
    for (glm::u8vec4& texel : premultiplied) texel = {(glm::ivec3(texel) * int(texel.a) + 127) / 255, texel.a};
    sprites_[std::move(name)] = Image(width, std::move(premultiplied));
}

void PageAssets::giveTexture(std::size_t position, int width, std::span<const glm::u8vec4> texels) {
    textures_.at(position).second = Image(width, std::vector(texels.begin(), texels.end()));
}

Problems PageAssets::problemsOf(const Scene& scene, AssetStore& assets) {
    Problems warnings;
    for (const std::string& path : assetsOfKinds(scene, {TextKind::Model}))
        if (const Loaded<Model> model = modelFile(assets, path); !model)
            warnings.push_back({path, model.problems().front().message, Severity::Warning});
    for (const std::string& path : assetsOfKinds(scene, {TextKind::Environment}))
        if (const Loaded<Panorama> sky = radianceFile(assets, path); !sky)
            warnings.push_back({path, sky.problems().front().message, Severity::Warning});
    return warnings;
}

Image PageAssets::sprite(AssetStore& /*assets*/, const std::string& name) const {
    const auto found = sprites_.find(name);
    return found == sprites_.end() ? Image() : found->second;
}

Image PageAssets::texture(AssetStore& /*assets*/, const std::shared_ptr<const std::string>& file) const {
    const auto found = std::ranges::find(textures_, file, [](const auto& texture) { return texture.first; });
    return found == textures_.end() ? Image() : found->second;
}

std::shared_ptr<const Panorama> PageAssets::panorama(AssetStore& assets, const std::string& path) const {
    const Loaded<Panorama> loaded = radianceFile(assets, path);
    return loaded ? *loaded : nullptr;
}

}  // namespace covey
