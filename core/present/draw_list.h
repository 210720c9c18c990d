// A DrawList is the whole picture at one moment, as a value. The viewport, the glTF and USD exports and picking take
// all that is drawn from it, so they cannot disagree, and a viewer keeps nothing that an import or an undo could leave
// stale.

#pragma once

#include "core/assets/asset_store.h"
#include "core/assets/material.h"
#include "core/geometry/view.h"
#include "core/scene/parameters/parameters.h"

namespace covey {

struct PosedMesh;

/// A place in one of a mesh's clips.
struct ClipSample {
    std::optional<std::uint32_t> clip;  ///< Nothing if it is at rest.
    float phase = 0;                    ///< From 0 to 1.
    float weight = 0;                   ///< From 0 to 1.
};

/// One copy of a mesh.
struct Instance {
    std::uint32_t index = 0;          ///< The member's. With its set's entity it is a stable id.
    AffineTransform pose;             ///< Of the member, which is rigid, or of whatever else it rides on.
    float size = 1;                   ///< How the member differs from the others.
    Vec3 velocity{0};                 ///< With what carries it.
    Color color;                      ///< Multiplies the mesh's own.
    std::array<ClipSample, 2> clips;  ///< Its clip, and the one that is fading out.
    std::uint32_t state = 0;          ///< The position of the member's state, if it has a state machine.
    bool isVisible = true;            ///< False while it is switched off or blinks, or if it `isHidden`.
    bool isHidden = false;            ///< By its spawner, a layer or its take.

    /// The pose, at the member's own size.
    AffineTransform scaledPose() const { return {pose.x * size, pose.y * size, pose.z * size, pose.origin}; }
};

/// The copies of one mesh that an entity draws. An instance's transform is `scaledPose() * local * fit`.
struct InstanceSet {
    enum class Source : std::uint8_t { Appearance, Obstacle, SlingBands };

    EntityIndex entity = 0;
    Source source = Source::Appearance;
    std::optional<EntityIndex> carrier;      ///< Set if it is drawn on each member of that entity.
    std::shared_ptr<const PosedMesh> model;  ///< Null if it is a built-in shape.
    Shape shape = Shape::None;               ///< Without a model. Members with neither are listed, and not drawn.
    AffineTransform local;                   ///< From the entity's space to that of what it rides on.
    AffineTransform fit;                     ///< From the mesh's space to the entity's.
    std::vector<Instance> instances;         ///< In no order.
    std::vector<std::uint32_t> clips;        ///< In order, all that its instances may play at any time.
    Finish finish;
    std::string tintedMaterial;  ///< Empty if instances' colors tint all of them.

    /// One of its mesh's materials, as the finish changes it.
    Material finished(Material material) const;
    bool tints(const Material& material) const {
        return tintedMaterial.empty() ? material.takesTint : material.name == tintedMaterial;
    }
};

std::vector<const Instance*> inOrderOfIndexes(const InstanceSet& set);

/// A particle as it is seen, in the world.
struct SeenParticle {
    std::uint64_t birthNumber = 0;
    Vec3 position{0};
    float size = 0;
    Color color;
    float rotation = 0;  ///< Degrees, counterclockwise.
    Vec3 tail{0};        ///< What it is stretched by.
    int frame = 0;       ///< Of its sprite sheet.
    Vec3 velocity{0};    ///< Without that of the emitter's own space.
};

/// Its sprite and its blend are those of the entity's emitter.
struct ParticleSet {
    EntityIndex entity = 0;
    std::vector<SeenParticle> particles;  ///< In order of birth.
};

/// A grid of vertices in the world, row by row from the top left. Its color and image are those of the entity's cloth.
struct ClothSurface {
    EntityIndex entity = 0;
    glm::ivec2 size{0};           ///< Columns and rows.
    std::vector<Vec3> positions;  ///< Empty while what it rides on is gone.
    std::vector<Vec3> normals;
};

/// It shines along its -Z.
struct LightSample {
    EntityIndex entity = 0;
    Light light;          ///< With no intensity while it is switched off.
    AffineTransform eye;  ///< Rigid.
};

/// Where an entity is in the world. What rides on many members is on their leader.
struct EntityPose {
    AffineTransform place;
    AffineTransform eye;    ///< The same, but a camera has followed and looked at its targets.
    bool isPresent = true;  ///< False for what rides on a flock that has no members.
};

/// Each list is in the order of its entities. Two lists of one scene have the same sets, some perhaps empty.
struct DrawList {
    const ResolvedScene& scene() const { return parameters.scene(); }
    const ResolvedEntity& entity(EntityIndex index) const { return parameters.entity(index); }

    /// `time` or, in a loop, the same moment of its first round.
    double timeInLoop() const;

    /// Null if the entity draws none.
    const InstanceSet* setOf(EntityIndex entity, InstanceSet::Source source) const;
    /// Null if the entity has no members of its own.
    const InstanceSet* membersOf(EntityIndex entity) const;
    /// Null if the entity has no cloth, or what it rides on is gone.
    const ClothSurface* clothOf(EntityIndex entity) const;

    /// Where that member of the entity is or, without one, the entity or its leader.
    AffineTransform placeOfMember(EntityIndex entity, std::optional<std::uint32_t> index) const;
    /// Where its spawner and its path are. These stay at the start of an entity that has members.
    const AffineTransform& geometrySpace(EntityIndex index) const {
        return entity(index)->hasMembers() ? entity(index).start : poses[index].place;
    }
    /// The mean place of its members or, if it has none, its own.
    Vec3 middleOf(EntityIndex entity) const;
    /// The middle of the entity's bounds, if it has any.
    Vec3 centerOfBounds(EntityIndex entity) const;
    /// Through a camera's entity.
    View viewThrough(EntityIndex camera, Vec2 size = {}) const;

    std::int64_t tick = 0;  ///< The first at or after its moment.
    double time = 0;        ///< In seconds.
    Parameters parameters;  ///< The settings and components, as keys and commands have left them.
    std::shared_ptr<AssetStore> assets;

    std::vector<EntityPose> poses;  ///< By entity.
    std::vector<InstanceSet> sets;
    std::vector<ParticleSet> particles;
    std::vector<ClothSurface> cloths;
    std::vector<LightSample> lights;
};

/// For each entity, whether it or an ancestor has one of these ids.
std::vector<bool> subtreesOf(const ResolvedScene& scene, const std::vector<std::string>& ids);

}  // namespace covey
