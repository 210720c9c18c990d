#pragma once

#include "core/sim/cloth_state.h"
#include "core/sim/particles.h"
#include "core/sim/spatial/arc_length_path.h"
#include "core/sim/spatial/periodic_box.h"
#include "core/sim/world/camera_rig.h"
#include "core/sim/world/flock.h"

namespace covey {

/// Stands where a member's id would, but there is none: the game as a sender, or a remembered place as a target.
inline constexpr MemberId noMember{0, UINT32_MAX};

/// An event on its way to those who may be waiting for it.
struct Message {
    std::uint64_t event = 0;  ///< The key of its name.
    float radius = 0;         ///< Around `position`; with 0 it is for `recipient` alone.
    Vec3 position{0};
    MemberId sender;
    MemberId recipient;
    Vec3 place{0};                 ///< That it tells of.
    std::int32_t ticksQueued = 0;  ///< For which it has waited, since its recipient last acted on such an event.
    double value = 1;

    void listParts(auto& part) {
        part("event", event);
        part("radius", radius, Domain::Endless);
        part("position", position);
        part("sender", sender);
        part("recipient", recipient);
        part("place", place);
        part("ticksQueued", ticksQueued);
        part("value", value);
    }
};
static_assert(sizeof(Message) == 64, "the state hash reads a message's bytes, so it must have no padding");

/// Where a game wants an entity without members to be at the end of the next tick, relative to its parent.
struct EntityMove {
    EntityIndex entity = 0;
    Vec3 position{0};
    std::optional<Vec3> rotation;
};

/// What is inside a World: all the state of a run, as a plain value.
struct WorldState {
    /// With no members, particles or cloth yet.
    explicit WorldState(std::shared_ptr<const Plan> compiled)
        : plan(std::move(compiled)), parameters(plan->start), tick(plan->scene().settings.firstTick()) {}

    double time() const { return double(tick) / plan->scene().settings.tickRate; }
    /// The time at which keys and layers are read for a tick. In a pre-roll that is 0, and before a loop's round it is
    /// the end of the round before.
    double keyedSeconds(std::int64_t at) const {
        const Settings& settings = plan->scene().settings;
        const std::int64_t period = settings.round.period;
        return double(period > 0 ? (at % period + period) % period : std::max<std::int64_t>(at, 0)) / settings.tickRate;
    }
    /// With the values that keys and commands have given it.
    const ResolvedEntity& entity(EntityIndex index) const { return parameters.entity(index); }
    /// Null if the entity has no members of its own.
    const Flock* flockOf(EntityIndex index) const {
        const std::optional<std::size_t> flock = plan->flockOf[index];
        return flock ? &flocks[*flock] : nullptr;
    }
    /// The same for the entity of a member, and null for `noMember`.
    const Flock* flockOf(MemberId id) const { return id == noMember ? nullptr : flockOf(id.entity); }
    /// Its members, or the one without a body that has its mind. Null if it has neither.
    const Flock* mindOf(EntityIndex index) const {
        const std::optional<std::size_t> flock = plan->mindOf[index];
        return flock ? &flocks[*flock] : nullptr;
    }
    /// Null if it rides on nothing.
    const Flock* flockUnder(const Attachment& attachment) const {
        return attachment.carrier ? flockOf(*attachment.carrier) : nullptr;
    }

    /// In the world. What rides on many members is on their leader.
    AffineTransform place(const Attachment& attachment, Members Flock::* moment = &Flock::now) const {
        const Flock* flock = flockUnder(attachment);
        const AffineTransform& local =
            moment == &Flock::before && attachment.localBefore ? *attachment.localBefore : attachment.local;
        return flock ? flock->leaderIn(flock->*moment) * local : local;
    }
    /// A camera's eye, moved and turned to its targets. `blend` is 0 for the start of the last tick and 1 for its end.
    AffineTransform aimed(EntityIndex camera, AffineTransform eye, float blend) const;
    /// Where an entity's members are born. A spawner under an agent goes with it.
    AffineTransform spawnerPlace(EntityIndex index, Members Flock::* moment = &Flock::now) const {
        const ResolvedEntity& own = entity(index);
        if (!own.parent || !entity(*own.parent).attachment.carrier) return own.start;
        return place(entity(*own.parent).attachment, moment) * own.transform.placement();
    }
    /// As the tick begins, for a flock that has bounds.
    Vec3 centerOfBounds(const Flock& flock) const {
        const std::optional<EntityIndex> parent = entity(flock.plan->entity).parent;
        return (parent ? place(entity(*parent).attachment, &Flock::before) : AffineTransform{})
            .point(known(flock.parameters.bounds).center);
    }
    /// Likewise. Nothing unless its bounds are a box that wraps.
    std::optional<PeriodicBox> periodicBoxOf(const Flock& flock) const {
        const std::optional<Bounds>& bounds = flock.parameters.bounds;
        if (!bounds || !bounds->isPeriodic()) return std::nullopt;
        return PeriodicBox(centerOfBounds(flock), bounds->size * flock.parameters.agent.freeAxes());
    }
    std::optional<PeriodicBox> periodicBoxOf(const Flock& flock, const NeighborQuery& query) const {
        return query.wraps ? periodicBoxOf(flock) : std::nullopt;
    }
    /// False for what rides on a flock that has no members.
    bool isPresent(const Attachment& attachment) const {
        return !attachment.carrier || flockUnder(attachment)->count() > 0;
    }
    /// Whether it is present, and its leader has not switched the component off.
    bool isOn(EntityIndex index, Switchable component, Members Flock::* moment = &Flock::now) const {
        const std::optional<EntityIndex> switcher = entity(index).switcher();
        const Flock* flock = switcher ? mindOf(*switcher) : nullptr;
        if (!flock || flock->count() == 0) return !flock;
        const std::optional<Column<bool>> column = plan->switchColumn(index, component);
        return !column || (flock->*moment)[*column][flock->leaderSlot];
    }

    std::shared_ptr<const Plan> plan;
    Parameters parameters;
    std::int64_t tick;             ///< In a loop it begins again with each round.
    std::int64_t ticksBefore = 0;  ///< Of a loop's earlier rounds.

    // These go by position in the plan's lists.
    std::vector<Flock> flocks;
    std::vector<Particles> particles;
    std::vector<ClothState> clothStates;
    std::vector<CameraRig> cameras;
    std::vector<CopyOnWrite<ArcLengthPath>> routes;

    WorldNavigation navigation;

    std::vector<EntityMove> moves;  ///< For the next tick. A later one overrides an earlier one.
    std::vector<Message> messages;  ///< Those that were sent in the last tick, or still wait their turn.
    std::vector<Event> events;      ///< Of the last tick. Each member's are in the order in which they happened.

    Problems layerWarnings;  ///< For each layer, the first time that it pushed a member into an obstacle.
    // These two are of a loop; see tick/rounds.h.
    std::shared_ptr<const WorldState> roundStart;
    std::vector<WorldState> nextRound;  ///< None, or one.
};

}  // namespace covey
