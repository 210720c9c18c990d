#pragma once

#include <map>
#include <set>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/fields/slot.h"

namespace covey {

/// One value that can change during a run.
struct ParameterSlot {
    /// The struct that `slot` starts from.
    enum class Block : std::uint8_t { Components, Transform, Settings };

    /// For steps that start within the entity's components. Nothing unless they lead to a number, a range, a vector or
    /// a color.
    static std::optional<ParameterSlot> of(const ResolvedScene& scene, EntityIndex entity, PathSteps steps);

    Block block = Block::Components;
    EntityIndex entity = 0;  ///< Unless it is a setting.
    Slot slot;
    /// Of a property's value: the position in `ParameterLinks::uses` of the fields that are its "$name".
    std::optional<std::size_t> uses;
    const NameUse* name = nullptr;  ///< Of one of those fields. It is the scene's.
};

/// A scene's keys and "$name" values, compiled to slots.
struct ParameterLinks {
    struct KeyedSlot {
        ParameterSlot target;
        KeyCurve curve;
        double period = 0;  ///< Seconds; 0 unless it loops.
    };

    explicit ParameterLinks(const ResolvedScene& scene);

    /// As `ParameterSlot::of`, and with the uses of a property.
    std::optional<ParameterSlot> slotOf(const ResolvedScene& scene, EntityIndex entity, PathSteps steps) const;

    std::vector<KeyedSlot> tracks;
    std::vector<std::vector<ParameterSlot>> uses;
    /// The entities that keys reach, directly or through a property, other than in their transform.
    std::set<EntityIndex> keyed;
    /// The fields that keys give more than one value.
    std::set<std::pair<EntityIndex, const Field*>> varying;

private:
    void addUses(const ResolvedScene& scene, EntityIndex entity);
    void addTrack(ParameterSlot target, const Animation& animation, const Track& track);

    /// By the entity that has the property, and its name.
    std::map<std::pair<EntityIndex, std::string>, std::size_t> usesOf_;
};

}  // namespace covey
