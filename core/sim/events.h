// What goes into a run from its user, and what comes out of it beside the motion.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/record_layout.h"

namespace covey {

/// Names one agent for as long as it lives. An entity without members goes by index 0.
struct MemberId {
    std::uint32_t entity = 0;  ///< An EntityIndex.
    std::uint32_t index = 0;

    auto operator<=>(const MemberId&) const = default;

    void listParts(auto& part) {
        part("entity", entity, Domain::Entity);
        part("index", index);
    }
};

/// What the user is doing with one controller.
struct Control {
    Vec3 move{0};                      ///< In the world, as a share of the agent's top speed.
    std::optional<Vec3> pointer;       ///< A slingshot has one only while it is pulled.
    std::vector<std::string> buttons;  ///< The ids of those that are down.

    bool operator==(const Control&) const = default;
};

/// Something that happened to a member. Its texts last as long as the ResolvedScene that the World had in that tick.
struct Event {
    struct Note {
        int key = 0;       ///< As MIDI counts keys.
        int velocity = 0;  ///< From 1 to 127.
        float seconds = 0;
    };

    MemberId member;
    Vec3 position{0};
    std::string_view name;  ///< One of `builtInEvents`, or what an action sent.
    std::string_view detail;
    std::optional<float> impulse;   ///< Of a contact or a launch: the mass times the change of velocity.
    std::optional<float> strength;  ///< Of a launch, from 0 to 1.
    std::optional<Note> note;       ///< Of a note, whose detail is the id of the sound.
    std::optional<double> value;    ///< Of one that an action sent with a value.
};

/// Notes what pushes one member in a tick.
struct Probe {
    struct Push {
        std::size_t goal = 0;  ///< Differs between a flock's goals, and stays the same from tick to tick.
        std::string_view label;
        Vec3 added;  ///< To its acceleration before that is cut or, under Blend::Direction, to its sum of directions.
    };

    MemberId member;
    std::vector<Push> pushes;  ///< Of the goals that have a weight in its state.
};

}  // namespace covey
