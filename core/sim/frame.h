// The read-only view of a World. It is all that the rest of Covey sees of a run.

#pragma once

#include <span>

#include <glm/vec4.hpp>

#include "core/sim/clip_cue.h"
#include "core/sim/exertion.h"
#include "core/sim/footwork.h"
#include "core/sim/world.h"

namespace covey {

class Frame;
class Particles;
struct CacheTrack;
struct ClothState;
struct Flock;

/// The living members of one entity, in a Frame, as its layers show them. A slot is a position among them, and changes
/// from tick to tick; an index names a member for as long as it lives.
class MemberView {
public:
    MemberView(const Frame& frame, const Flock& flock);

    EntityIndex entity() const;
    std::size_t count() const { return indexes_.size(); }
    /// By slot.
    std::span<const std::uint32_t> indexes() const { return indexes_; }
    /// Nothing for one that is gone, even if a layer that delays it still shows it.
    std::optional<std::size_t> slotOf(std::uint32_t index) const;
    /// Of the one with the lowest index, if there is any.
    std::size_t leaderSlot() const;
    /// The index that the next new member gets.
    std::uint32_t nextIndex() const;

    /// Rigid. A member that jumped is at its new place for the whole tick.
    AffineTransform pose(std::size_t slot) const;
    /// That of its pose, as a quaternion. A locked take has the very bits that it was made from.
    glm::vec4 rotation(std::size_t slot) const;
    /// Its own, which its limits hold and others react to.
    Vec3 velocity(std::size_t slot) const;
    /// What a wind, a platform or a slope adds to that.
    Vec3 drift(std::size_t slot) const;
    /// In meters from its feet. It is 0 unless it is a walker.
    float walkerHeight(std::size_t slot) const;
    /// Whether it got here in the last tick without passing between, as at a birth or a wrap.
    bool hasJumped(std::size_t slot) const;
    /// What multiplies the agent's radius.
    float size(std::size_t slot) const;
    /// What its layers multiply its size by, in the picture.
    float layerScale(std::size_t slot) const;
    /// How far they have moved it. Its trail and its cloth are shown moved by as much.
    Vec3 layerShift(std::size_t slot) const;
    bool hasLayers() const { return flock_ != simulated_; }
    /// Whether it takes part in the motion, and is not shown or exported.
    bool isHidden(std::size_t slot) const;
    /// Nothing unless the scene, as it is written, draws a built-in creature on them.
    std::optional<Exertion> exertion(std::size_t slot) const;
    /// Nothing unless it draws the built-in walker on them, or they have a model and keep to the level.
    std::optional<Footwork> footwork(std::size_t slot) const;

    // The rest are as they are at the end of the tick.

    /// How a member came to be in its state.
    struct StateEntry {
        std::size_t state = 0;  ///< Its position in the machine's list.
        std::string_view id;
        float seconds = 0;                      ///< For how long it has been in it.
        std::optional<std::size_t> transition;  ///< The position of the one that it took; nothing if it began there.
    };
    /// Nothing if it has no state machine.
    std::optional<StateEntry> state(std::size_t slot) const;
    /// Its id or, in a locked take, the one that was recorded. Empty if it has none.
    std::string_view stateId(std::size_t slot) const;
    /// The names of their counters, and then of their facts.
    std::vector<std::string_view> valueNames() const;
    /// By slot, the values of a counter or a fact. Read them with `roundedValue`. Empty if they have no such one.
    std::span<const double> values(std::string_view name) const;
    /// To the nine decimals that a counter is exact to.
    static double roundedValue(double value);
    /// By slot, whether a component of this entity, or of one that rides on it, is on. Empty if nothing switches it.
    std::span<const bool> switches(EntityIndex owner, Switchable component) const;
    /// Nothing unless an action has set one.
    std::optional<Color> color(std::size_t slot) const;
    /// For how long it has yet to blink.
    float blinkSeconds(std::size_t slot) const;
    /// How far its model's clip has played at the Frame's moment, if that goes by a clip speed.
    std::optional<float> clipSeconds(std::size_t slot) const;
    /// What its model plays at the Frame's moment, if its entity has one.
    ClipFade clipFade(std::size_t slot) const;
    /// One of the two clips that a locked take has for a member.
    struct RecordedClip {
        std::uint8_t number = 0;  ///< In the track's list, from 1.
        float phase = 0;
        float weight = 0;
    };
    /// Null unless they are locked, and are still drawn as the mesh that they were recorded with.
    const CacheTrack* recordedTrack() const;
    /// Whether its layers give it other steps than were recorded.
    bool hasLayeredSteps(std::size_t slot) const;
    /// At the start of the tick, and at its end. They have such a track.
    std::array<std::array<RecordedClip, 2>, 2> recordedClips(std::size_t slot) const;
    /// The goal by which it sits on a perch; null unless it does.
    const Item<GoalBase>* perch(std::size_t slot) const;
    /// Whether any of their goals lands.
    bool canPerch() const;
    bool swims() const;
    /// How far its slingshot is pulled, in meters, while something pulls.
    std::optional<float> slingStretch(std::size_t slot) const;
    /// Whether it has a slingshot and is in it.
    bool isInSling(std::size_t slot) const;

private:
    const WorldState* world_;
    const Flock* simulated_;
    const Flock* flock_;                        ///< With its layers.
    const std::vector<int>* hidden_ = nullptr;  ///< By its spawner.
    std::span<const std::uint32_t> indexes_;
    float blend_;
};

/// What a name in one of an entity's fields stands for, for each member that the entity is drawn on: a property, or a
/// counter or a fact of its mind. One that is not there is 0.
class NamedValueView {
public:
    NamedValueView(const Frame& frame, EntityIndex entity, std::string_view name);

    /// `slot` is among the members that the entity has or rides on.
    double at(std::size_t slot) const { return values_.empty() ? shared_ : values_[slot]; }

private:
    double shared_ = 0;
    std::span<const double> values_;
};

/// A World as it looks at one moment of its last tick. The World must outlive it, unchanged.
class Frame {
public:
    /// `blend` runs from 0, the start of the last tick, to 1, its end.
    explicit Frame(const World& world, float blend = 1) : Frame(world, world.state(), blend) {}

    const World& world() const { return *world_; }
    const ResolvedScene& scene() const { return world_->scene(); }
    /// With the values that it has at the end of the tick.
    const ResolvedEntity& entity(EntityIndex index) const { return parameters_->entity(index); }

    float blend() const { return blend_; }
    /// In seconds.
    double time() const;
    /// The seconds that clips go by. In a loop they begin again with each round, from above 0.
    double clock() const;
    /// Seconds from its moment to the end of the tick.
    float lag() const;

    /// Late in a round of a loop: the same moment of the next round, which has all new particles.
    std::optional<Frame> nextRound() const;

    /// Nothing if the entity has no members of its own.
    std::optional<MemberView> membersOf(EntityIndex entity) const;
    /// Nothing if it rides on nothing.
    std::optional<MemberView> membersUnder(const Attachment& attachment) const {
        return attachment.carrier ? membersOf(*attachment.carrier) : std::nullopt;
    }
    /// Its members or, if it has only a state machine or rules, the one without a body that runs those.
    std::optional<MemberView> mindOf(EntityIndex entity) const;
    /// Whether the entity's spawner or its layers hide this member, even if that is gone.
    bool hides(EntityIndex entity, std::uint32_t index) const;
    /// False for what rides on a flock that has no members.
    bool isPresent(const Attachment& attachment) const;
    /// Whether it is present, and its leader has not switched the component off.
    bool isOn(EntityIndex entity, Switchable component) const;

    /// In the world. What rides on many members is on their leader.
    AffineTransform place(const Attachment& attachment) const;
    /// Where it is on what it rides on.
    AffineTransform local(const Attachment& attachment) const;
    /// In the world. A camera has followed and looked at its targets.
    AffineTransform placeOf(EntityIndex entity) const;

    /// Null if the entity has no emitter. They are as they are at the end of the tick.
    const Particles* particlesOf(EntityIndex entity) const;
    /// Null if the entity has no cloth, or what it rides on is gone.
    const ClothState* clothStateOf(EntityIndex entity) const;
    Vec3 vertex(const ClothState& clothState, std::size_t which) const;

private:
    friend class MemberView;
    Frame(const World& world, const WorldState& state, float blend);

    const World* world_;
    const WorldState* state_;  ///< The world's own, or its next round.
    const Parameters* parameters_;
    float blend_;
};

}  // namespace covey
