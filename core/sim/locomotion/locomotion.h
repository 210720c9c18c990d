// How bodies move, apart from what they want. Goals say where to go, and a locomotion turns that into a velocity, a
// position and a facing. A flock has a list of them, and each stage of a tick runs down that list.

#pragma once

#include "core/sim/context/batch.h"
#include "core/sim/context/solids_in_place.h"

namespace covey {

class Locomotion {
public:
    Locomotion() = default;
    virtual ~Locomotion() = default;
    Locomotion(const Locomotion&) = delete;
    Locomotion& operator=(const Locomotion&) = delete;

    /// Sets velocities and positions, before bounds, obstacles and other solid agents have their say.
    virtual void move(const Batch& /*batch*/) const {}
    /// After those.
    virtual void afterCollisions(const Batch& /*batch*/) const {}
    /// Sets how the bodies are turned, once their positions are final.
    virtual void orient(const Batch& /*batch*/) const {}
};

/// A point mass that the blend of its goals accelerates, within its limits. It heads where it goes and banks into
/// turns.
class SteeredLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void orient(const Batch& batch) const override;

protected:
    /// Sets velocities and positions as they would be in still air.
    virtual void accelerate(const Batch& batch) const;
};

/// A body with wings, which has to bank to turn. Its flock has a Flight.
class FlyingLocomotion : public SteeredLocomotion {
public:
    void orient(const Batch& batch) const override;

protected:
    void accelerate(const Batch& batch) const override;
};

/// A body that kicks and coasts, and stays near level. Its flock has a Swimming.
class SwimmingLocomotion : public SteeredLocomotion {
protected:
    void accelerate(const Batch& batch) const override;
};

/// One agent that goes where its keys say, and faces its way unless they turn it too.
class KeyedLocomotion : public SteeredLocomotion {
public:
    explicit KeyedLocomotion(bool hasRotationKeys) : hasRotationKeys_(hasRotationKeys) {}

    void move(const Batch& batch) const override;
    void orient(const Batch& batch) const override;

private:
    bool hasRotationKeys_;
};

/// Turns the one member of a keyed flock as its entity's transform does.
void turnAsKeyed(const ResolvedEntity& entity, Members& members);

/// One agent that its goals move, and whose rotation has keys: it points as those say.
class KeyedFacingLocomotion : public Locomotion {
public:
    void orient(const Batch& batch) const override;
};

/// The one member of a flock without bodies, which is wherever its entity is.
class AttachedLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
};

/// A body on the ground, which goes where its goals steer it as far as the crowd and the walls allow. It faces apart
/// from its velocity, which is relative to what it stands on.
class WalkingLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void afterCollisions(const Batch& batch) const override;
    void orient(const Batch& batch) const override;
};

/// Takes walkers over links, as their Crossing says.
class CrossingLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void afterCollisions(const Batch& batch) const override;
};

/// Sets a walker off over a link that starts where it is. Its flock has a Crossing.
void startCrossing(const Batch& batch, std::size_t member, const NavLink& link);

/// Gives walkers that have just been born a footing, clear of walls.
void settleWalkers(WorldState& world, const SolidsInPlace& solids);

/// Brings members down on their perches, holds them there level, and sends them off again, as their Perch says.
class PerchedLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void orient(const Batch& batch) const override;
};

/// Holds members in the air as their Hover says, below their least speed too, and lets them gather speed again.
class HoveringLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void orient(const Batch& batch) const override;
};

/// Flies and spins the members that an action has pushed, as their Throw says.
class ThrownLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
    void orient(const Batch& batch) const override;
};

/// Holds each member at its start or where it is pulled to, launches it when it is let go, and brings it back.
class SlingshotLocomotion : public Locomotion {
public:
    explicit SlingshotLocomotion(std::optional<Column<bool>> switchColumn) : switchColumn_(switchColumn) {}

    void move(const Batch& batch) const override;

private:
    std::optional<Column<bool>> switchColumn_;
};

/// Turns bodies to where their goals want them to point, which changes no velocity. One that is let go keeps pointing
/// there until it moves off. One whose heading a contact has knocked round follows that at its turn rate.
class FacingLocomotion : public Locomotion {
public:
    void orient(const Batch& batch) const override;
};

/// The unit vector `from`, turned toward the unit vector `to` by at most this angle.
Vec3 turnedToward(Vec3 from, Vec3 to, SinCos most, Vec3 up);

/// For a goal that has called `Linker::needFacing`: asks that a member point along `direction`, turning by at most
/// `turnRate` degrees a second. The directions of several goals add up.
void requestFacing(const Batch& batch, std::size_t member, Vec3 direction, float turnRate);

}  // namespace covey
