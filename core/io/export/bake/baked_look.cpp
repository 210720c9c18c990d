#include "core/io/export/bake/baked_look.h"

#include "core/io/export/bake/surface.h"
#include "core/present/meshes/shape_meshes.h"

namespace covey {

BakedLook::BakedLook(const InstanceSet& set, ExportSink& sink) {
    finishes_[0] = set.finish;
    look_.shape = set.shape;
    look_.model = set.model;
    look_.tintedMaterial = set.tintedMaterial;
    const std::shared_ptr<const PosedMesh> mesh = set.model ? set.model : shapeMesh(set.shape);
    for (const PosedMesh::Section& section : mesh->sections) {
        const std::span<const glm::vec4> colors = partOf(mesh->colors, section);
        vertexColors_[section.material.name] = {
            meanColorOf(*mesh, section), std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end()};
        for (const Texture& texture : section.material.textures)
            if (texture && imageTypeOf(*texture.image).empty() && !pngs_.contains(texture.image))
                pngs_[texture.image] = sink.pngOfTexture(texture.image);
    }
}

void BakedLook::follow(std::size_t moment, const InstanceSet& set) {
    if (set.finish != finishes_.rbegin()->second) finishes_[moment] = set.finish;
}

Material BakedLook::materialOf(const Material& own, std::uint32_t color, const Finish& finish) const {
    InstanceSet look = look_;
    look.finish = finish;
    Material material = look.finished(own);
    if (look_.tints(own)) material.color *= glm::vec4(linearOf(color), 1);
    if (material.name.empty()) material.name = Color::rgb(color).text();
    for (Texture& texture : material.textures)
        if (const auto png = pngs_.find(texture.image); png != pngs_.end()) texture.image = png->second;
    if (material.isUnlit)
        for (const Material::Input input :
             {Material::MetalnessRoughness, Material::Normal, Material::Occlusion, Material::Emission})
            material.textures.at(input) = {};
    if (material.emission == Vec3(0)) material.textures[Material::Emission] = {};
    if (material.glow > 0 && !material.isUnlit) {
        // A file has one emission, so a glow takes the base color's texture only if the material has none of its own.
        if (material.emission == Vec3(0))
            material.textures[Material::Emission] = material.textures[Material::BaseColor];
        material.emission += Vec3(material.color) * vertexColorsOf(own).mean * material.glow;
    }
    material.glow = 0;
    return material;
}

std::vector<std::string> BakedLook::lossesOf(const Material& own) const {
    std::vector<std::string> losses;
    const auto isUnreadable = [&](const Texture& texture) {
        return pngs_.contains(texture.image) && !pngs_.at(texture.image);
    };
    if (std::ranges::any_of(own.textures, isUnreadable)) losses.emplace_back("textures that cannot be read");

    const bool isPatterned = own.textures[Material::BaseColor] || own.textures[Material::Emission];
    const bool glows = std::ranges::any_of(finishes_, [](const auto& entry) { return entry.second.emission > 0; });
    if (glows && (own.isUnlit || (own.emission != Vec3(0) && isPatterned)))
        losses.emplace_back("the exact glow of a material that is unlit, or has an emission of its own");
    if (glows && !own.isUnlit && vertexColorsOf(own).vary)
        losses.emplace_back("the markings in a glow, which has their mean color");
    return losses;
}

BakedLook::VertexColors BakedLook::vertexColorsOf(const Material& own) const {
    const auto found = vertexColors_.find(own.name);
    return found == vertexColors_.end() ? VertexColors() : found->second;
}

Material bakedClothMaterial(const ResolvedEntity& entity, ExportSink& sink) {
    const Cloth cloth = entity->cloth.value_or(Cloth{});
    const std::shared_ptr<const std::string> png = cloth.image.empty() ? nullptr : sink.pngOf(cloth.image);
    Material material = clothMaterial(png != nullptr);
    material.name = entity.label;
    material.textures[Material::BaseColor].image = png;
    if (!png) material.color = {linearOf(cloth.color), 1};
    return material;
}

}  // namespace covey
