#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include "core/base/vec.h"
#include "core/scene/components/actions.h"
#include "core/sim/member_id.h"

namespace covey {

/// Something that happened to a member. Its texts belong to the Plan.
struct Event {
    MemberId member;
    Vec3 position{0};
    std::string_view name;  ///< One of `builtInEvents`, or what an action sent.
    std::string_view detail;
    std::optional<float> impulse;         ///< Of a contact or a launch: the mass times the change of velocity.
    std::optional<float> strength;        ///< Of a launch, from 0 to 1.
    const act::PlayNote* note = nullptr;  ///< Of a note, whose detail is the id of the sound.
};

/// The sender of what a program sends through the C interface. No member has its index.
inline constexpr MemberId outsider{0, UINT32_MAX};

/// An event on its way to those who may be waiting for it.
struct Message {
    std::uint64_t event = 0;  ///< The hash of its name.
    float radius = 0;         ///< Around `position`; with 0 it is for `recipient` alone.
    Vec3 position{0};
    MemberId sender;
    MemberId recipient;
};
static_assert(sizeof(Message) == 40, "the state hash reads a message's bytes, so it must have no padding");

/// What the members of one batch did that reaches beyond their own slots. It is carried out once all have moved.
struct Outcome {
    struct Burst {
        std::size_t emitter;
        std::size_t slot;
        int count;
    };
    struct Birth {
        std::size_t flock;
        std::size_t parentSlot;
    };
    struct Leaving {
        std::size_t slot;
        const act::Respawn* respawn;  ///< Null if it is for good.
    };

    std::size_t flock = 0;  ///< Whose slots these are.
    std::vector<Event> events;
    std::vector<Message> messages;
    std::vector<Burst> bursts;
    std::vector<Birth> births;
    std::vector<Leaving> leavings;

    void restart(std::size_t flockIndex) {
        flock = flockIndex;
        events.clear();
        messages.clear();
        bursts.clear();
        births.clear();
        leavings.clear();
    }
};

}  // namespace covey
