#include "core/io/export/cache/cache_meshes.h"

#include <fmt/format.h>

#include "core/assets/sprites.h"
#include "core/io/export/gltf/glb_materials.h"
#include "core/io/export/gltf/glb_meshes.h"
#include "core/schema/fields/field.h"

namespace covey {
namespace {

/// A mesh with as many morph targets for each of the clips, each the pose in the middle of its share of the clip.
GlbGeometry posedGeometryOf(const MeshPrototype& prototype, std::span<const std::uint32_t> clips,
                            const std::string& name, GlbFile& file) {
    GlbGeometry geometry(prototype, name, file);
    const PosedMesh::Shape rest = prototype.shapeAt(std::nullopt, 0);
    const std::size_t poses = prototype.posesInEach(clips);
    for (const std::uint32_t clip : clips)
        for (std::size_t pose = 0; pose < poses; ++pose)
            geometry.addTarget(rest, {prototype.shapeAt(clip, (float(pose) + 0.5F) / float(poses)).positions},
                               fmt::format("{} {}", clipLabel(prototype.posedMesh(), clip), pose));
    return geometry;
}

}  // namespace

AffineTransform CacheMeshes::addSet(std::size_t track, const InstanceSet& set, const ResolvedEntity& entity) {
    auto known = meshes_.find(track);
    if (known == meshes_.end()) {
        // Instances cost a renderer little, so a shape has full detail in a flock of any size.
        const MeshPrototype prototype(set, set.entity, 1);
        Trs placement = Trs::of(prototype.localIn(set));
        // A rider's rows are at the rider, and not at what carries it.
        if (set.carrier != set.entity) placement = {.scale = placement.scale};
        if (std::abs(placement.scale.x * placement.scale.y * placement.scale.z) < 1e-18F) placement.scale = Vec3(1);
        known = meshes_
                    .emplace(track, Mesh{prototype, BakedLook(set, *sink_), placement,
                                         entity->agent.value_or(Agent{}).plane == Plane::Xz})
                    .first;
    }
    return known->second.prototype.localIn(set) * known->second.placement.affine().inverse();
}

void CacheMeshes::addCloth(std::size_t track, const ResolvedEntity& entity) {
    if (!cards_.contains(track)) cards_[track] = {bakedClothMaterial(entity, *sink_)};
}

void CacheMeshes::addParticles(std::size_t track, const Emitter& emitter) {
    if (cards_.contains(track)) return;

    std::shared_ptr<const std::string> png = sink_->pngOf(emitter.hasHalo() ? std::string(glowSprite) : emitter.sprite);
    if (!png) png = sink_->pngOf("dot");
    Card& card = cards_[track];
    card.material = {.name = "sprite", .alpha = Material::Alpha::Blend, .isUnlit = true};
    card.material.textures[Material::BaseColor] = {.image = png, .wrap = {Texture::Wrap::Clamp, Texture::Wrap::Clamp}};
    card.size = Vec2(1, emitter.aspect) * (emitter.hasHalo() ? glowReach : 1);
    card.extras =
        Value::Object{{"blend", Emitter::descriptor().find("blend")->choices.at(std::size_t(emitter.blend)).key},
                      {"sheetColumns", emitter.sheetColumns},
                      {"sheetRows", emitter.sheetRows},
                      {"stretch", emitter.stretch}};
}

std::string CacheMeshes::glb(const CacheDescription& description) const {
    GlbFile file;
    Value::Array roots;
    const auto addNode = [&](std::size_t track, std::size_t mesh, const Trs& trs, Value extras) {
        extras.edit("entity") = description.tracks[track].entity;
        extras.edit("kind") = description.tracks[track].kindName();
        const glm::vec4 turn(trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w);
        roots.emplace_back(file.add("nodes", Value::Object{{"name", description.tracks[track].name},
                                                           {"mesh", mesh},
                                                           {"translation", listOf(std::span(&trs.position.x, 3))},
                                                           {"rotation", listOf(std::span(&turn.x, 4))},
                                                           {"scale", listOf(std::span(&trs.scale.x, 3))},
                                                           {"extras", extras}}));
    };
    // The instances of a template share their vertices.
    std::map<std::pair<MeshPrototype::Key, std::vector<std::uint32_t>>, GlbGeometry> geometries;
    for (const auto& [track, mesh] : meshes_) {
        const auto& [prototype, look, placement, stands] = mesh;
        if (prototype.posedMesh().sections.empty()) continue;
        std::vector<std::uint32_t> clips;
        for (const CacheTrack::Clip& clip : description.tracks[track].clips)
            if (!prototype.posedMesh().clips.empty())
                clips.push_back(std::min(clip.number, std::uint32_t(prototype.posedMesh().clips.size() - 1)));
        auto known = geometries.find({prototype.key(), clips});
        if (known == geometries.end())
            known = geometries
                        .emplace(std::pair(prototype.key(), clips),
                                 posedGeometryOf(prototype, clips, description.tracks[track].name, file))
                        .first;
        const auto materialOf = [&, &baked = look](const Material& own) {
            return addGlbMaterialToTint(own, baked, file);
        };
        Value::Array names;
        for (const std::uint32_t clip : clips) names.emplace_back(clipLabel(prototype.posedMesh(), clip));
        addNode(track, known->second.meshWith(materialOf), placement,
                Value::Object{{"stands", stands}, {"clips", names}});
    }
    for (const auto& [track, card] : cards_) {
        const Vec2 half = card.size / 2.F;
        const std::array<Vec3, 4> corners{
            Vec3(-half.x, half.y, 0), {-half.x, -half.y, 0}, {half.x, -half.y, 0}, {half.x, half.y, 0}};
        const std::array<Vec2, 4> uvs{Vec2(0, 0), {0, 1}, {1, 1}, {1, 0}};
        GlbGeometry geometry(description.tracks[track].name, file);
        geometry.addPrimitive(card.material, {corners, {}, {uvs}}, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
        addNode(track, geometry.meshWith([&](const Material& own) { return addGlbMaterial(own, file); }), {},
                card.extras);
    }
    file.addScene(roots);
    return file.bytes();
}

}  // namespace covey
