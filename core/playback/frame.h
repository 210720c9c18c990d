#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/sim/world.h"

namespace covey {

/// A World as it looks at one moment of its last tick. The World must outlive it, unchanged.
class Frame {
public:
    /// `blend` runs from 0, the start of the last tick, to 1, its end.
    /// `hidden`, which must outlive it too, says for each entity whether the editor leaves it out.
    explicit Frame(const World& world, float blend = 1, const std::vector<bool>* hidden = nullptr)
        : world_(&world), blend_(blend), hidden_(hidden) {}

    const World& world() const { return *world_; }
    const Plan& plan() const { return *world_->plan; }
    const ResolvedScene& scene() const { return *plan().scene; }
    /// Seconds.
    double time() const;

    Frame hiding(const std::vector<bool>& hidden) const { return Frame(*world_, blend_, &hidden); }
    bool hides(EntityIndex entity) const { return hidden_ && (*hidden_)[entity]; }
    /// Whether the entity's spawner lists this member as hidden.
    bool hidesMember(EntityIndex entity, std::uint32_t index) const;

    /// A member that jumped is at its new place for the whole tick.
    Placement member(const Flock& flock, std::size_t slot) const;
    Vec3 velocity(const Flock& flock, std::size_t slot) const;
    /// Null if the entity has no members of its own.
    const Flock* flockOf(EntityIndex entity) const { return world_->flockOf(entity); }
    /// Null if it rides on nothing.
    const Flock* flockUnder(const Mount& mount) const { return mount.carrier ? flockOf(*mount.carrier) : nullptr; }
    /// In the world. What rides on many members is on their leader.
    Placement place(const Mount& mount) const;
    /// Where it is on what it rides on.
    Placement local(const Mount& mount) const;
    /// In the world. A camera has followed and looked at its targets.
    Placement placeOf(EntityIndex entity) const;
    /// Where that member of the entity is or, without one, the entity or its leader.
    Placement placeOfMember(EntityIndex entity, std::optional<std::uint32_t> index) const;
    /// Null if the entity has no cloth, or what it rides on is gone.
    const Drape* drapeOf(EntityIndex entity) const;
    Vec3 vertex(const Drape& drape, std::size_t which) const {
        return blend_ == 1 ? drape.position[which] : glm::mix(drape.before[which], drape.position[which], blend_);
    }

    /// Seconds from its moment to the end of the tick.
    float lag() const { return (1 - blend_) * plan().dt; }

private:
    const World* world_;
    float blend_;
    const std::vector<bool>* hidden_;
};

/// For each entity, whether it or an ancestor has one of these ids.
std::vector<bool> subtreesOf(const ResolvedScene& scene, const std::vector<std::string>& ids);

std::optional<std::size_t> slotOf(const Flock& flock, std::uint32_t index);

}  // namespace covey
