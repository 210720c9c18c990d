#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/components.h"
#include "core/scene/settings.h"
#include "core/schema/records/record_reader.h"

namespace covey {

/// A position in `ResolvedScene::entities`.
using EntityIndex = std::size_t;

/// Where something is while the scene runs.
struct Attachment {
    std::optional<EntityIndex> carrier;          ///< The entity on whose members it rides.
    AffineTransform local;                       ///< Relative to a member, or to the world if there is no carrier.
    std::optional<AffineTransform> localBefore;  ///< A tick earlier, if keys or a command have moved it since.
    bool hasJumped = false;  ///< Whether keys took it here without passing between, as at a camera's cut.
};

struct ResolvedEntity {
    /// A riding child that an entity has from its template is "entity/child".
    std::string id;
    std::shared_ptr<const Components> components;
    std::optional<EntityIndex> parent;
    std::string label;           ///< Its name, or its id if it has none.
    AffineTransform start;       ///< Its transform in the world, before anything has moved.
    Attachment attachment;       ///< An entity with members is its own carrier.
    std::uint64_t startKey = 0;  ///< Changes when its members have to start again.
    bool isSpawned = false;      ///< A template that actions spawn, which has no members until they do.

    /// Its components as JSON, with what its template gives.
    std::shared_ptr<const Value> written;
    /// Its fields that are "$name"; null if it has none.
    std::shared_ptr<const std::vector<PropertyUse>> propertyUses;
    Transform transform;  ///< Relative to its parent. Keys and moves change this one, and not the component.
    std::vector<EntityIndex> children;

    /// Its id or, if that has been changed, the one that its random numbers and its order still come from.
    std::string seedId;
    /// The entity whose counters, facts and state are its own: the nearest of itself and its ancestors that has members
    /// or a mind.
    std::optional<EntityIndex> mind;

    /// The entity whose actions can switch its components.
    std::optional<EntityIndex> switcher() const { return attachment.carrier ? attachment.carrier : mind; }
    /// Works out `start` and `attachment` from its transform. `self` is its own index.
    void placeUnder(const ResolvedEntity* parentEntity, EntityIndex self);
    bool hasKeysFor(std::string_view field) const {
        const std::optional<Animation>& animation = components->animation;
        return animation && animation->find(field);
    }
    /// Whether a cache moves its members.
    bool isLocked() const { return components->hasMembers() && components->cache && !components->cache->file.empty(); }
    /// Whether it is one agent that keys move in place of goals.
    bool isKeyframed() const {
        return components->agent && !components->spawner && !isSpawned && !isLocked() &&
               hasKeysFor("transform.position");
    }
    const Components* operator->() const { return components.get(); }
    bool isAudible() const { return components->sound || components->music; }
    /// Whether it can ever have more than one member.
    bool isMany() const { return isSpawned || components->members() > 1 || (isLocked() && components->spawner); }
    /// The entity in the Scene that it is, or that it came with.
    std::string_view ownerId() const { return std::string_view(id).substr(0, id.find('/')); }
    /// The entity in the Scene whose components it has.
    std::string_view sourceId() const { return std::string_view(id).substr(id.rfind('/') + 1); }
    /// Where its spawner and path are. These stay at the start of an entity that has members.
    Attachment geometryAttachment() const {
        return components->hasMembers() ? Attachment{std::nullopt, start} : attachment;
    }
};

/// Where a property's value is to be found.
struct PropertyLink {
    std::optional<EntityIndex> owner;  ///< Nothing if that does not run.
    std::size_t position = 0;          ///< In the owner's list.
    double written = 0;
};

/// A valid scene in the form that the simulation takes: typed values, no templates, and every link checked. The values
/// are as they were written; Parameters has them as they are at a moment of a run.
struct ResolvedScene {
    Settings settings;
    std::uint64_t startKey = 0;  ///< Changes when the whole run has to start again.
    /// Changes with any edit that may change the state of a run, and so not with a color or a name.
    std::uint64_t motionKey = 0;
    /// The same, but it stays as it is through an edit of layers, which only keep a past of their own.
    std::uint64_t simulationKey = 0;
    /// Those that run, sorted by `seedId`, so that their order in the file changes nothing.
    std::vector<ResolvedEntity> entities;
    std::vector<EntityIndex> byId;  ///< The same, in the order of their ids.
    std::map<std::string, std::vector<EntityIndex>, std::less<>> tagged;
    std::optional<EntityIndex> camera;  ///< The first in the file.

    /// The seed of the entity's random numbers.
    std::uint64_t seedOf(const ResolvedEntity& entity) const;

    /// Whether an agent has a controller.
    bool isInteractive() const;
    bool isAudible() const { return std::ranges::any_of(entities, &ResolvedEntity::isAudible); }

    std::optional<EntityIndex> find(std::string_view id) const;
    /// What an entity of another version of the scene is in this one, even if its id has been changed.
    std::optional<EntityIndex> counterpartOf(EntityIndex entity, const ResolvedScene& other) const;
    /// What an id means to `asker`: its own copy of a template's child comes first.
    std::optional<EntityIndex> lookUp(const ResolvedEntity& asker, std::string_view id) const;
    /// The shapes that its goals form.
    std::vector<EntityIndex> formedBy(const ResolvedEntity& entity) const;
    /// The property that one of the entity's fields names. Nothing if none of them names one so.
    std::optional<PropertyLink> property(EntityIndex entity, std::string_view name) const;
    /// The entities that an id or "#tag" names, in order.
    std::vector<EntityIndex> named(const ResolvedEntity& asker, std::string_view target) const;
};

}  // namespace covey
