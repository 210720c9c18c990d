// The attributes of walkers. A Vec2 here is the world's x and z.

#pragma once

#include <array>
#include <cstdint>

#include "core/base/record_layout.h"
#include "core/scene/components/link.h"

namespace covey {

inline Vec2 levelPart(Vec3 v) { return {v.x, v.z}; }
inline Vec3 levelVector(Vec2 v) { return {v.x, 0, v.y}; }
/// Of one who faces this way.
inline Vec2 rightOf(Vec2 way) { return {-way.y, way.x}; }

/// A walker as the last tick left it.
struct Walk {
    struct Wall {
        Vec2 out{0};  ///< A unit vector, or zero if there is no wall.
        float gap = 0;

        void listParts(auto& part) {
            part("out", out);
            part("gap", gap, Domain::Endless);
        }
    };

    // Its surroundings.
    Vec2 slope{0};
    std::array<Wall, 2> walls{};  ///< The nearest, and the nearest that faces another way.
    float edgeRoom = 0;           ///< How far it can go before it need look for edges again.
    float density = 0;            ///< Of the crowd ahead, for each m², over the last moments.

    // What it wants.
    Vec2 way{0};               ///< A unit vector, or zero.
    std::uint32_t stream = 0;  ///< This and `remaining` are as in its last Wish that led anywhere.
    float remaining = everywhere;
    std::int32_t restTicks = 0;  ///< For how long it has wanted to go nowhere, other than to wait for a way to open.

    // How it gives way to others. These two are shares of the velocity that it wants: forward, and to the right.
    Vec2 aim{1, 0};   ///< What it has last decided on.
    Vec2 pace{1, 0};  ///< What it does, which follows the aim smoothly.
    /// Seconds for which neither it nor the queue ahead of it has got anywhere. A goal that navigates counts them.
    float stall = 0;
    float stallAhead = everywhere;  ///< That of the one whom it waits for, if there is any.

    float standstill = 0;  ///< Seconds for which neither it nor those whom it waits for have moved at all.

    bool isPushing = false;  ///< Whether it has the right of way over one that it is up against.
    bool keepsOffEdges = false;
    bool isShutOut = false;  ///< Whether it waits for a way to open.
    bool padding = false;    ///< Fills the last byte, since the state hash reads them all.

    void listParts(auto& part) {
        part("slope", slope);
        part("walls", walls);
        part("edgeRoom", edgeRoom, Domain::Endless);
        part("density", density);
        part("way", way);
        part("stream", stream);
        part("remaining", remaining, Domain::Endless);
        part("restTicks", restTicks);
        part("aim", aim);
        part("pace", pace);
        part("stall", stall);
        part("stallAhead", stallAhead, Domain::Endless);
        part("standstill", standstill);
        part("isPushing", isPushing);
        part("keepsOffEdges", keepsOffEdges);
        part("isShutOut", isShutOut);
        part("padding", padding);
    }
};

/// A walker on a link.
struct Crossing {
    Vec3 from{0};  ///< This and `to` are where its feet are.
    Vec3 to{0};
    float progress = 0;  ///< From 0 to 1.
    float rate = 0;      ///< Of the progress, in a second. It is 0 unless it is on one.
    std::uint32_t kind = std::uint32_t(LinkKind::Jump);

    bool isActive() const { return rate > 0; }

    void listParts(auto& part) {
        part("from", from);
        part("to", to);
        part("progress", progress);
        part("rate", rate);
        part("kind", kind, std::uint32_t(LinkKind::Ladder));
    }
};

/// Where a member that navigates has arrived. Others who come up against it there have arrived too.
struct Stay {
    Vec3 target{0};
    Vec3 place{0};            ///< Where it stands.
    std::uint32_t since = 0;  ///< One more than the tick at which it arrived, or 0 while it is on its way.

    void listParts(auto& part) {
        part("target", target);
        part("place", place);
        part("since", since);
    }
};

}  // namespace covey
