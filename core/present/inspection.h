#pragma once

#include <vector>

#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/sim/explainer.h"
#include "core/sim/frame.h"

namespace covey {

/// What the editor wants explained.
struct Subject {
    std::string entity;                   ///< An id; empty for nothing.
    std::optional<std::uint32_t> member;  ///< Without one, its leader.
    bool isPaused = false;                ///< There is then time for what takes a look at every agent.

    bool showsAllSights = false;  ///< The view cones and the states of all who have any.
    std::string plotted;          ///< One of its counters or facts, which is wanted over time.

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

    /// A member's state, to be written over its head.
    struct Label {
        Vec3 position{0};
        std::string text;
    };

    Subject subject;
    DebugLines lines;
    DebugLines sights;  ///< This and the labels are of all, if they were asked for.
    std::vector<Label> labels;
    /// Of that agent or, if the subject has many and names none, of its leader. Nothing unless it has a mind.
    std::optional<Explanation> explanation;
    std::uint32_t explained = 0;   ///< The index of the member that is explained.
    std::optional<Member> member;  ///< If the subject is one living agent.
};

/// Without an explainer there is no explanation.
Inspection inspect(const Frame& frame, const View& view, const Subject& subject, Explainer* explainer = nullptr);

}  // namespace covey
