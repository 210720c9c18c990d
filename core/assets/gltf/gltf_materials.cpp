#include "core/assets/gltf/gltf_materials.h"

#include <algorithm>
#include <cmath>

namespace covey {
namespace {

/// What a surface that is no metal reflects head on, unless its material says otherwise.
constexpr float usualReflectance = 0.04F;

float shareOf(double number) { return float(std::clamp(number, 0.0, 1.0)); }
float greatestPartOf(Vec3 color) { return std::max({color.r, color.g, color.b}); }

Texture::Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Texture::Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::Mirror : Texture::Wrap::Repeat;
}

void takeSampler(const tinygltf::Sampler& sampler, Texture& texture) {
    const int least = sampler.minFilter;
    texture.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
    texture.isMagnifiedSmoothly = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    texture.isMinifiedSmoothly = least != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                                 least != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                                 least != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
    texture.hasMipmaps = least != TINYGLTF_TEXTURE_FILTER_NEAREST && least != TINYGLTF_TEXTURE_FILTER_LINEAR;
}

/// KHR_texture_transform scales, then turns, then moves.
glm::mat3x2 uvTransformOf(const tinygltf::Value& given) {
    const Vec2 scale = vectorOr(memberOf(given, "scale"), Vec2(1));
    const float angle = numberOr(memberOf(given, "rotation"), 0);
    return {Vec2(std::cos(angle), -std::sin(angle)) * scale.x, Vec2(std::sin(angle), std::cos(angle)) * scale.y,
            vectorOr(memberOf(given, "offset"), Vec2(0))};
}

class MaterialReader {
public:
    MaterialReader(const GltfFile& file, const tinygltf::Material& source, std::set<std::string>& warnings)
        : file_(&file), source_(&source), warnings_(&warnings) {}

    GltfMaterial run() {
        material_.name = source_->name;
        material_.isDoubleSided = source_->doubleSided;
        material_.isUnlit = extension("unlit").IsObject();
        material_.alphaCutoff = float(std::clamp(source_->alphaCutoff, 0.0, 2.0));
        if (source_->alphaMode == "MASK") material_.alpha = Material::Alpha::Mask;
        if (source_->alphaMode == "BLEND") material_.alpha = Material::Alpha::Blend;
        if (const tinygltf::Value& older = extension("pbrSpecularGlossiness"); older.IsObject())
            readSpecularGlossiness(older);
        else
            readMetallicRoughness();

        addTexture(Material::Normal, source_->normalTexture);
        material_.normalScale = float(std::clamp(source_->normalTexture.scale, -1e3, 1e3));
        addTexture(Material::Occlusion, source_->occlusionTexture);
        material_.occlusionStrength = shareOf(source_->occlusionTexture.strength);
        addTexture(Material::Emission, source_->emissiveTexture);
        const std::vector<float> emission = floatsOr(source_->emissiveFactor, {0, 0, 0});
        material_.emission = glm::clamp(Vec3(emission[0], emission[1], emission[2]) *
                                            numberOr(memberOf(extension("emissive_strength"), "emissiveStrength"), 1),
                                        0.F, 1e6F);
        readSpecular();
        readTransmission();
        return {material_, uvSets_};
    }

private:
    const tinygltf::Value& extension(const std::string& name) const {
        return memberOf(source_->extensions, "KHR_materials_" + name);
    }

    void readMetallicRoughness() {
        const tinygltf::PbrMetallicRoughness& surface = source_->pbrMetallicRoughness;
        const std::vector<float> color = floatsOr(surface.baseColorFactor, {1, 1, 1, 1});
        material_.color = glm::clamp(glm::vec4(color[0], color[1], color[2], color[3]), 0.F, 1.F);
        material_.metalness = shareOf(surface.metallicFactor);
        material_.roughness = shareOf(surface.roughnessFactor);
        addTexture(Material::BaseColor, surface.baseColorTexture);
        addTexture(Material::MetalnessRoughness, surface.metallicRoughnessTexture);
    }

    /// Plain colors are converted as the extension's own sample does. That would have to be done texel by texel for a
    /// texture, so a textured material is taken for no metal, which most are.
    void readSpecularGlossiness(const tinygltf::Value& older) {
        material_.color = glm::clamp(vectorOr(memberOf(older, "diffuseFactor"), glm::vec4(1)), 0.F, 1.F);
        const float glossiness = shareOf(numberOr(memberOf(older, "glossinessFactor"), 1));
        const tinygltf::Value& diffuse = memberOf(older, "diffuseTexture");
        addTexture(Material::BaseColor, integerOr(memberOf(diffuse, "index"), -1),
                   integerOr(memberOf(diffuse, "texCoord"), 0),
                   memberOf(memberOf(diffuse, "extensions"), "KHR_texture_transform"));
        const bool hasGlossMap = leaveOutTexture(older, "specularGlossinessTexture", "specular and glossiness");
        material_.roughness = 1 - glossiness * (hasGlossMap ? 0.5F : 1);
        if (hasGlossMap || diffuse.IsObject()) return;

        const Vec3 specular = glm::clamp(vectorOr(memberOf(older, "specularFactor"), Vec3(1)), 0.F, 1.F);
        const auto brightnessOf = [](Vec3 color) {
            return std::sqrt(glm::dot(color * color, Vec3(0.299, 0.587, 0.114)));
        };
        const Vec3 scattered = Vec3(material_.color) * (1 - greatestPartOf(specular)) / (1 - usualReflectance);
        const float b = brightnessOf(scattered) + brightnessOf(specular) - 2 * usualReflectance;
        const float c = usualReflectance - brightnessOf(specular);
        const float metal =
            c >= 0 ? 0 : shareOf((std::sqrt(b * b - 4 * usualReflectance * c) - b) / (2 * usualReflectance));
        const Vec3 color =
            glm::mix(scattered / std::max(1 - metal, 1e-4F),
                     (specular - usualReflectance * (1 - metal)) / std::max(metal, 1e-4F), metal * metal);
        material_.color = {glm::clamp(color, 0.F, 1.F), material_.color.a};
        material_.metalness = metal;
    }

    void readSpecular() {
        const tinygltf::Value& specular = extension("specular");
        float factor = numberOr(memberOf(specular, "specularFactor"), 1) *
                       greatestPartOf(vectorOr(memberOf(specular, "specularColorFactor"), Vec3(1)));
        if (const float ior = numberOr(memberOf(extension("ior"), "ior"), 0); ior >= 1)
            factor *= (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1)) / usualReflectance;
        material_.specular = std::clamp(factor, 0.F, 1 / usualReflectance);
        for (const char* key : {"specularTexture", "specularColorTexture"}) leaveOutTexture(specular, key, "specular");
    }

    void readTransmission() {
        const tinygltf::Value& diffuse = extension("diffuse_transmission");
        material_.translucency = shareOf(numberOr(memberOf(diffuse, "diffuseTransmissionFactor"), 0));
        leaveOutTexture(diffuse, "diffuseTransmissionTexture", "transmission");
        const float clear = shareOf(numberOr(memberOf(extension("transmission"), "transmissionFactor"), 0));
        if (clear == 0 || leaveOutTexture(extension("transmission"), "transmissionTexture", "transmission")) return;
        // Clear glass keeps enough to show its reflections and its tint.
        material_.color.a *= 1 - 0.75F * clear;
        material_.alpha = Material::Alpha::Blend;
        warnings_->insert("refraction is left out, so glass is only see-through (KHR_materials_transmission)");
    }

    /// Returns whether there is one.
    bool leaveOutTexture(const tinygltf::Value& holder, const char* key, std::string_view what) {
        if (memberOf(holder, key).IsObject()) warnings_->insert(fmt::format("{} textures are left out", what));
        return memberOf(holder, key).IsObject();
    }

    template <class Info>
    void addTexture(Material::Input input, const Info& info) {
        addTexture(input, info.index, info.texCoord, memberOf(info.extensions, "KHR_texture_transform"));
    }

    void addTexture(Material::Input input, int index, int uvSet, const tinygltf::Value& transform) {
        if (index < 0) return;
        const GltfFile& file = *file_;
        const tinygltf::Texture& source = file->textures[checkedIndex(index, file->textures, "texture")];
        Texture texture{.image = imageOf(source), .transform = uvTransformOf(transform)};
        if (!texture) return;
        if (source.sampler >= 0)
            takeSampler(file->samplers[checkedIndex(source.sampler, file->samplers, "sampler")], texture);
        uvSet = integerOr(memberOf(transform, "texCoord"), uvSet);
        texture.uvSet = std::size_t(std::ranges::find(uvSets_, uvSet) - uvSets_.begin());
        if (texture.uvSet == 2) {
            warnings_->insert("textures on a material's third set of UVs are left out");
            return;
        }
        if (texture.uvSet == uvSets_.size()) uvSets_.push_back(uvSet);
        material_.textures.at(input) = std::move(texture);
    }

    /// A PNG or a JPEG is taken before a WebP, since exports can keep it as it is.
    std::shared_ptr<const std::string> imageOf(const tinygltf::Texture& source) {
        const GltfFile& file = *file_;
        const int index = source.source >= 0
                              ? source.source
                              : integerOr(memberOf(memberOf(source.extensions, "EXT_texture_webp"), "source"), -1);
        if (index < 0 && source.extensions.contains("KHR_texture_basisu"))
            warnings_->insert("KTX2 textures are left out (KHR_texture_basisu); export them as PNG, JPEG or WebP");
        if (index < 0) return nullptr;
        if (std::shared_ptr<const std::string> image = file.image(index)) return image;
        const std::string& uri = file->images[std::size_t(index)].uri;
        warnings_->insert(fmt::format("the texture \"{:.200}\" is missing{}", uri, pathCaseHint(file.folder() + uri)));
        return nullptr;
    }

    const GltfFile* file_;
    const tinygltf::Material* source_;
    std::set<std::string>* warnings_;
    Material material_;
    std::vector<int> uvSets_;
};

}  // namespace

GltfMaterial materialOf(const GltfFile& file, const tinygltf::Material& source, std::set<std::string>& warnings) {
    return MaterialReader(file, source, warnings).run();
}

}  // namespace covey
