#include "core/playback/forecast.h"

#include <algorithm>

namespace covey {

Forecast::Forecast(World world, Replay replay, const Watch& watch)
    : world_(std::move(world)),
      replay_(std::move(replay)),
      lastTick_(world_.tick + std::max<std::int64_t>(world_.plan->ticksIn(watch.seconds), 1)),
      future_{world_.tick} {
    const std::size_t each = std::max<std::size_t>(mostTrails / std::max<std::size_t>(watch.entities.size(), 1), 1);
    for (const std::string& id : watch.entities) {
        const std::optional<EntityIndex> entity = world_.plan->scene->find(id);
        const Flock* flock = entity ? world_.flockOf(*entity) : nullptr;
        if (!entity || !flock || future_.trails.size() >= mostTrails) continue;
        std::vector<std::uint32_t> slots = SlotFinder(*flock).inOrder();
        if (watch.member) std::erase_if(slots, [&](std::uint32_t slot) { return flock->index[slot] != watch.member; });
        if (slots.size() == 1 && watch.entities.size() == 1)
            future_.probe = Probe{{std::uint32_t(*entity), flock->index[slots[0]]}};
        slots.resize(std::min(slots.size(), each));
        for (const std::uint32_t slot : slots) {
            trailOf_[*entity][flock->index[slot]] = future_.trails.size();
            future_.trails.push_back({flock->now[Members::Position][slot]});
        }
    }
}

void Forecast::step(Stepper& stepper) {
    replay_.applyDue(world_);
    stepper.tickAgents(world_, future_.probe && world_.tick == future_.tick ? &*future_.probe : nullptr);
    extendTrails();
}

void Forecast::extendTrails() {
    for (auto& [entity, trails] : trailOf_) {
        const Flock& flock = *world_.flockOf(entity);
        const SlotFinder slots(flock);
        for (auto& [index, trail] : trails) {
            const std::optional<std::size_t> slot = slots.find(index);
            if (!slot) continue;
            if (flock.jumped[*slot] != 0) {
                trail = future_.trails.size();
                future_.trails.emplace_back();
            }
            future_.trails[trail].push_back(flock.now[Members::Position][*slot]);
        }
    }
}

}  // namespace covey
