#pragma once

#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/sim/frame.h"

namespace covey {

/// What the editor wants explained.
struct Subject {
    std::string entity;                   ///< An id; empty for nothing.
    std::optional<std::uint32_t> member;  ///< Without one, its leader.
    bool countsNeighbors = false;         ///< That takes a look at every agent, so it is for a paused run.

    bool operator==(const Subject&) const = default;
};

/// What only the simulation knows of a subject, at the moment of a DrawList.
struct Inspection {
    struct Member {
        std::uint32_t index = 0;
        Vec3 position{0};
        float speed = 0;
        std::optional<std::size_t> neighbors;         ///< If they were asked for, and it looks for any.
        std::optional<MemberView::StateEntry> state;  ///< Its id lasts as long as the DrawList.
    };

    Subject subject;
    DebugLines lines;
    std::optional<Member> member;  ///< If the subject is one living agent.
};

Inspection inspect(const Frame& frame, const View& view, const Subject& subject);

}  // namespace covey
