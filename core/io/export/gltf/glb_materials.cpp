#include "core/io/export/gltf/glb_materials.h"

#include <set>

#include <fmt/format.h>

#include "core/io/export/bake/surface.h"

namespace covey {
namespace {

/// With OpenGL's numbers. What is as usual is left to the reader.
Value samplerOf(const Texture& texture) {
    constexpr std::array wraps{10497, 33071, 33648};
    constexpr int nearest = 9728;
    constexpr int nearestWithMipmaps = 9986;
    Value sampler;
    if (texture.wrap[0] != Texture::Wrap::Repeat) sampler.edit("wrapS") = wraps.at(std::size_t(texture.wrap[0]));
    if (texture.wrap[1] != Texture::Wrap::Repeat) sampler.edit("wrapT") = wraps.at(std::size_t(texture.wrap[1]));
    if (!texture.isMagnifiedSmoothly) sampler.edit("magFilter") = nearest;
    // The linear filter follows the nearest in each pair.
    if (!texture.isMinifiedSmoothly || !texture.hasMipmaps)
        sampler.edit("minFilter") =
            (texture.hasMipmaps ? nearestWithMipmaps : nearest) + (texture.isMinifiedSmoothly ? 1 : 0);
    return sampler;
}

Value textureInfoOf(const Texture& texture, GlbFile& file) {
    Value source = Value::Object{{"source", file.addImage(texture.image)}};
    if (const Value sampler = samplerOf(texture); !sampler.isNull())
        source.edit("sampler") = file.addOnce("samplers", sampler);
    Value info = Value::Object{{"index", file.addOnce("textures", source)}};
    if (texture.uvSet != 0) info.edit("texCoord") = texture.uvSet;
    if (texture.transform == glm::mat3x2(1)) return info;
    const auto [scale, radians, offset] = UvPlacement::of(texture.transform);
    file.extend(info, "KHR_texture_transform") = Value::Object{
        {"offset", Value::Array{offset.x, offset.y}}, {"rotation", radians}, {"scale", Value::Array{scale.x, scale.y}}};
    return info;
}

/// What multiplies the emissive factor, which is at most 1.
float emissiveStrengthOf(const Material& material) {
    return std::max({material.emission.r, material.emission.g, material.emission.b, 1.F});
}

void addEmission(const Material& material, Value& written, GlbFile& file) {
    if (material.emission == Vec3(0)) return;
    const float strength = emissiveStrengthOf(material);
    const Vec3 factor = material.emission / strength;
    written.edit("emissiveFactor") = listOf(std::span(&factor.x, 3));
    if (const Texture& texture = material.textures[Material::Emission])
        written.edit("emissiveTexture") = textureInfoOf(texture, file);
    if (strength > 1) file.extend(written, "KHR_materials_emissive_strength").edit("emissiveStrength") = strength;
}

/// The inputs that matter only where light falls on it.
void addShading(const Material& material, Value& written, GlbFile& file) {
    if (const Texture& texture = material.textures[Material::Normal]) {
        written.edit("normalTexture") = textureInfoOf(texture, file);
        written.edit("normalTexture").edit("scale") = material.normalScale;
    }
    if (const Texture& texture = material.textures[Material::Occlusion]) {
        written.edit("occlusionTexture") = textureInfoOf(texture, file);
        written.edit("occlusionTexture").edit("strength") = material.occlusionStrength;
    }
    addEmission(material, written, file);
    // Only the color may be above 1.
    if (material.specular < 1)
        file.extend(written, "KHR_materials_specular").edit("specularFactor") = material.specular;
    if (material.specular > 1)
        file.extend(written, "KHR_materials_specular").edit("specularColorFactor") = Value::Array(3, material.specular);
    if (material.translucency > 0)
        file.extend(written, "KHR_materials_diffuse_transmission").edit("diffuseTransmissionFactor") =
            material.translucency;
}

Value jsonOfMaterial(const Material& material, GlbFile& file) {
    const glm::vec4 color = glm::clamp(material.color, 0.F, 1.F);
    Value surface = Value::Object{{"baseColorFactor", listOf(std::span(&color.x, 4))},
                                  {"metallicFactor", material.metalness},
                                  {"roughnessFactor", material.roughness}};
    if (const Texture& texture = material.textures[Material::BaseColor])
        surface.edit("baseColorTexture") = textureInfoOf(texture, file);
    if (const Texture& texture = material.textures[Material::MetalnessRoughness])
        surface.edit("metallicRoughnessTexture") = textureInfoOf(texture, file);
    Value written = Value::Object{
        {"name", material.name}, {"pbrMetallicRoughness", surface}, {"doubleSided", material.isDoubleSided}};
    if (material.alpha != Material::Alpha::Opaque)
        written.edit("alphaMode") = material.alpha == Material::Alpha::Mask ? "MASK" : "BLEND";
    if (material.alpha == Material::Alpha::Mask) written.edit("alphaCutoff") = material.alphaCutoff;
    if (material.isUnlit)
        file.extend(written, "KHR_materials_unlit") = Value::Object{};
    else
        addShading(material, written, file);
    return written;
}

/// The value that holds at a moment, in a map by the moment from which each does.
template <class Item>
const Item& heldAt(const std::map<std::size_t, Item>& track, std::size_t moment) {
    const auto next = track.upper_bound(moment);
    return (next == track.begin() ? next : std::prev(next))->second;
}

/// Each moment at which a material changes, and the one before it, up to which it holds.
std::set<std::size_t> momentsOfChange(const BakedLook& look, const ColorTrack& colors) {
    std::set<std::size_t> moments{0};
    const auto add = [&](const auto& track) {
        for (auto at = std::next(track.begin()); at != track.end(); ++at) moments.insert({at->first - 1, at->first});
    };
    add(look.finishes());
    add(colors);
    return moments;
}

}  // namespace

std::size_t addGlbMaterial(const Material& material, GlbFile& file, const Value& extras) {
    Value written = jsonOfMaterial(material, file);
    if (!extras.isNull()) written.edit("extras") = extras;
    return file.addOnce("materials", written);
}

std::size_t addGlbMaterialToTint(const Material& own, const BakedLook& look, GlbFile& file) {
    const Material white = look.materialOf(own, 0xffffff);
    return addGlbMaterial(white, file,
                          Value::Object{{"tintsColor", look.tints(own)},
                                        {"tintsEmission", white.emission != look.materialOf(own, 0).emission}});
}

std::size_t addGlbMaterial(const Material& own, const BakedLook& look, const ColorTrack& colors,
                           const SampleTimes& sampleTimes, GlbFile& file, GlbClip& clip) {
    std::map<std::size_t, Material> samples;
    for (const std::size_t moment : momentsOfChange(look, look.tints(own) ? colors : ColorTrack{*colors.begin()}))
        samples[moment] = look.materialOf(own, heldAt(colors, moment), heldAt(look.finishes(), moment));
    const Material& first = samples.begin()->second;
    if (samples.size() == 1) return addGlbMaterial(first, file);

    // What cannot be animated is as it is when the material is brightest, or see-through.
    Material fixed = first;
    for (const auto& [moment, sample] : samples) {
        if (sample.alpha == Material::Alpha::Blend)
            std::tie(fixed.alpha, fixed.isDoubleSided) = std::tie(sample.alpha, sample.isDoubleSided);
        if (const Texture& texture = sample.textures[Material::Emission]) fixed.textures[Material::Emission] = texture;
        fixed.emission = glm::max(fixed.emission, sample.emission);
    }
    std::vector keys(4, GlbKeys(sampleTimes));
    for (const auto& [moment, sample] : samples) {
        const glm::vec4 color = glm::clamp(sample.color, 0.F, 1.F);
        const Vec3 emission = fixed.isUnlit ? Vec3(0) : sample.emission / emissiveStrengthOf(fixed);
        keys[0].add(moment, {&color.x, 4});
        keys[1].add(moment, {&sample.metalness, 1});
        keys[2].add(moment, {&sample.roughness, 1});
        keys[3].add(moment, {&emission.x, 3});
    }
    Value written = jsonOfMaterial(fixed, file);
    if (written.find("emissiveFactor")) written.edit("emissiveFactor") = listOf(keys[3].at(0));
    const std::size_t index = file.add("materials", std::move(written));
    constexpr std::array paths{"pbrMetallicRoughness/baseColorFactor", "pbrMetallicRoughness/metallicFactor",
                               "pbrMetallicRoughness/roughnessFactor", "emissiveFactor"};
    for (std::size_t at = 0; at < paths.size(); ++at)
        clip.addPointer(fmt::format("/materials/{}/{}", index, paths.at(at)), keys[at]);
    return index;
}

}  // namespace covey
