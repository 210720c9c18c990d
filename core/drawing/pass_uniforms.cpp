#include "core/drawing/pass_uniforms.h"

namespace covey {

PassUniforms::PassUniforms(const PackedScene& packed, const Viewpoint& wanted) : viewpoint(wanted) {
    // A vast set must not push the near plane past the members.
    if (const std::optional<float> subject = packed.meshes.subjectDepth)
        viewpoint.nearest = std::clamp(*subject / 100, wanted.nearest / 20, wanted.nearest);
    const Settings& settings = packed.list->parameters.settings();
    const View& view = viewpoint.view;
    hasMirror = settings.ground && settings.groundType == GroundType::Water && viewpoint.canMirror();
    const Vec2 extent = view.size / view.size.y * view.heightAt(1);
    occlusion = {extent, view.lens.projection == Projection::Orthographic, settings.ambientOcclusion};
    defocus = {view.lens.focus, viewpoint.apertureRadius() / view.lens.focus / extent};
    film = {settings.bloom, packed.sky->brightest, int(settings.toneMapping)};
}

MaterialUniforms::MaterialUniforms(const MeshBatch& batch, std::size_t section) {
    const Material& material = batch.materials[section];
    const auto has = [&](std::size_t input) { return !batch.mesh->sections[section].images.at(input).isNull(); };
    const std::optional<BakedClips>& clips = batch.mesh->clips;
    const int backFace = batch.isMirrored ? -1 : 1;
    moving = clips ? int(clips->moving.size()) : 0;
    culled = material.isDoubleSided ? 0 : backFace;
    blends = material.alpha == Material::Alpha::Blend;
    isMasked = material.alpha == Material::Alpha::Mask;

    const char* plain = has(Material::BaseColor) || isMasked ? "-textured" : "";
    lowVariant = has(Material::MetalnessRoughness) || has(Material::Emission) ? "-mapped" : plain;
    variant = has(Material::Normal) || has(Material::Occlusion) ? "-mapped" : lowVariant;

    const auto scaleOf = [&](Material::Input input) { return float(bool(material.textures.at(input)) && has(input)); };
    const float noCutoff = blends ? -1 : -2;
    factors = {
        material.color,
        {material.emission, material.glow},
        {material.metalness, material.roughness, material.specular, material.isUnlit ? -1 : material.translucency},
        {material.normalScale * scaleOf(Material::Normal), material.occlusionStrength,
         isMasked ? material.alphaCutoff : noCutoff,
         float(batch.isTinted[section]) + 2 * scaleOf(Material::MetalnessRoughness)}};
    std::ranges::transform(material.textures, uvTransforms.begin(), [](const Texture& texture) {
        glm::mat4 transform(0);
        for (int axis = 0; axis < 2; ++axis) transform[axis + 2 * int(texture.uvSet)] = {texture.transform[axis], 0, 0};
        // The offset is in the rows that the coordinates leave free.
        transform[0].z = texture.transform[2].x;
        transform[0].w = texture.transform[2].y;
        return transform;
    });
}

}  // namespace covey
