#pragma once

#include <deque>
#include <string>

#include "core/sim/world.h"

namespace covey {

struct LoggedEvent {
    std::int64_t tick = 0;
    std::string entity;
    std::uint32_t index = 0;
    std::string name;
    std::string detail;
    Vec3 position{0};
    double value = 0;  ///< That was sent with it, or else its impulse.

    bool operator==(const LoggedEvent&) const = default;
};

/// The latest events of a run, oldest first.
class EventLog {
public:
    static constexpr std::size_t capacity = 3000;

    /// Adds those of the world's last tick, in place of any from that tick on.
    void add(const World& world) {
        dropAfter(world.tick() - 1);
        for (const Event& event : world.events().last(std::min(world.events().size(), capacity))) {
            events_.push_back({world.tick(), world.scene().entities[event.member.entity].id, event.member.index,
                               std::string(event.name), std::string(event.detail), event.position,
                               event.value.value_or(event.impulse.value_or(0))});
            if (events_.size() > capacity) events_.pop_front();
        }
    }
    void dropAfter(std::int64_t tick) {
        while (!events_.empty() && events_.back().tick > tick) events_.pop_back();
    }
    const std::deque<LoggedEvent>& events() const { return events_; }

private:
    std::deque<LoggedEvent> events_;
};

}  // namespace covey
