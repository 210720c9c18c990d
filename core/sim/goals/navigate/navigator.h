#pragma once

#include "core/sim/context/crowd.h"
#include "core/sim/goals/navigate/navigate_fields.h"
#include "core/sim/navigation/route_finder.h"
#include "core/sim/steering/goal.h"
#include "core/sim/steering/response.h"

namespace covey {

/// What a member remembers of its way. It has no corridor, so it survives a checkpoint and any change of the mesh.
struct Journey {
    enum class Status : std::uint8_t {
        Idle,
        OnItsWay,
        Stalled,   ///< It has a route, but has got nowhere for a long time.
        ShutOut,   ///< It has no route, and goes as near as it can.
        NoTarget,  ///< There is nothing to go to.
        There,
        Joined,  ///< It is there as one of a crowd, and stands still.
    };

    Status status = Status::Idle;
    Route::End end = Route::End::Further;  ///< What `corner` is.
    bool isFollowing = false;              ///< Whether `target` is one that is still there, and is tracked.
    bool needsRoute = false;
    /// Whether, being shut out, it keeps away from its corner for others to pass. It is this wide to leave no padding.
    std::uint32_t standsBack = 0;
    float contact = 0;  ///< The distance at which it touches a solid target.
    Vec3 target{0};
    float targetReach = 0;  ///< As in a NavTarget.
    Vec3 shortfall{0};      ///< As in a Route.
    Vec3 corner{0};         ///< The next.
    Vec3 exit{0};           ///< As in a Route.
    float onward = 0;       ///< As in a Route.
    Vec3 way{0};            ///< The unit vector toward the corner, when that was chosen.
    float passing = 0;      ///< It looks for the next corner once it is this near along `way`.
    Vec3 anchor{0};         ///< Where it was when it last got anywhere.
    float stall = 0;        ///< Seconds since then.
    float headway = 0;   ///< How much further it has gone toward its corners than away, since it last gained on them.
    float circling = 0;  ///< Seconds of brisk motion since then.

    bool hasSetOut() const { return status != Status::Idle && status != Status::NoTarget; }
    /// Whether it has a route, and is not there yet.
    bool isTrying() const { return status == Status::OnItsWay || status == Status::Stalled; }

    void listParts(auto& part) {
        part("status", status, Status::Joined);
        part("end", end, Route::End::Target);
        part("isFollowing", isFollowing);
        part("needsRoute", needsRoute);
        part("standsBack", standsBack);
        part("contact", contact);
        part("target", target);
        part("targetReach", targetReach);
        part("shortfall", shortfall);
        part("corner", corner);
        part("exit", exit);
        part("onward", onward, Domain::Endless);
        part("way", way);
        part("passing", passing, Domain::Endless);
        part("anchor", anchor);
        part("stall", stall);
        part("headway", headway);
        part("circling", circling);
    }
};

/// What a goal knows of its target from the Plan.
struct TargetTraits {
    std::size_t targetIndex = 0;
    std::uint32_t stream = 0;  ///< See Wish.
    bool hasPaths = false;
    bool hasAgents = false;  ///< Or is a memory, which may change at any time too.
    bool includesOwnFlock = false;
};

/// One member on its way, for one tick.
class Navigator {
public:
    Navigator(const Batch& batch, std::size_t member, const TargetTraits& traits, Journey& journey);

    Vec3 push();

private:
    using Status = Journey::Status;

    Vec3 offsetTo(Vec3 point) const;
    float cruisingSpeed() const;
    /// See responseSeconds. Its mass limits how hard it can brake, but does not make it slow to begin.
    float response() const { return responseSeconds / std::max(batch_->parameters->agent.mass, 1.F); }
    Vec3 rest() const;
    void become(Status next) const;
    bool needsFreshRoute(std::uint32_t ticksApart) const;
    /// Keeps up with a target that moves.
    void follow() const;

    /// Chooses the target, if it is free to, and the next corners.
    void plan() const;
    /// False if it has no target.
    bool chooseTarget(RouteFinder& finder, const RouteQuery& query, Route& route) const;
    void routeTo(const NavTarget& target, RouteFinder& finder, const RouteQuery& query, Route& route) const;
    void take(const Route& route) const;

    /// Whether its corner is outside bounds that wrap, so that it can walk toward it for ever.
    bool wrapsBeforeCorner() const;
    void noteHeadway() const;
    void watchProgress(float seconds) const;
    /// Whether `holds(body, offset)` for any agent of the Crowd whose body is within `reach` of its center.
    template <class Holds>
    bool isAnyNear(float reach, const Holds& holds) const;
    /// Null unless it is another, and has arrived at the same target.
    const Stay* stayAtTarget(const Crowd::Body& body) const;
    bool isTargetTaken() const;
    bool joinsArrivals() const;
    bool isInTheWay() const;
    Vec3 pushToEnd() const;
    Vec3 pushToCorner() const;

    const Batch* batch_;
    const Navigate* goal_;
    const TargetTraits* traits_;
    Journey* journey_;
    Walk* walk_;  ///< Null unless it walks.
    std::size_t member_;
    Vec3 position_;
    float radius_;
};

}  // namespace covey
