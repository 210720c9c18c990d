#include "core/run/forecast.h"

#include "core/sim/frame.h"
#include "core/sim/slot_finder.h"

namespace covey {

Forecast::Forecast(const Runner& runner, const Watch& watch)
    : runner_(runner.forkAgents()), prediction_{runner.world().tick()} {
    const Frame frame(runner_.world());
    lastTick_ =
        prediction_.tick + std::max<std::int64_t>(std::llround(watch.seconds * frame.scene().settings.tickRate), 1);
    const std::size_t each = std::max<std::size_t>(mostTrails / std::max<std::size_t>(watch.entities.size(), 1), 1);
    for (const std::string& id : watch.entities) {
        const std::optional<EntityIndex> entity = frame.scene().find(id);
        const std::optional<MemberView> members = entity ? frame.membersOf(*entity) : std::nullopt;
        if (!entity || !members || prediction_.trails.size() >= mostTrails) continue;
        const std::span<const std::uint32_t> indexes = members->indexes();
        std::vector<std::uint32_t> slots = SlotFinder(indexes).inOrder();
        if (watch.member) std::erase_if(slots, [&](std::uint32_t slot) { return indexes[slot] != watch.member; });
        if (slots.size() == 1 && watch.entities.size() == 1)
            prediction_.probe = Probe{{std::uint32_t(*entity), indexes[slots[0]]}};
        slots.resize(std::min(slots.size(), each));
        for (const std::uint32_t slot : slots) {
            trailOf_[id][indexes[slot]] = prediction_.trails.size();
            prediction_.trails.push_back({members->pose(slot).origin});
        }
    }
}

void Forecast::step() {
    const std::int64_t tick = runner_.world().tick();
    if (prediction_.probe && tick == prediction_.tick) runner_.probe(&*prediction_.probe);
    runner_.runTo(tick + 1);
    extendTrails();
}

void Forecast::extendTrails() {
    const Frame frame(runner_.world());
    for (auto& [id, trails] : trailOf_) {
        const std::optional<EntityIndex> entity = frame.scene().find(id);
        const std::optional<MemberView> members = entity ? frame.membersOf(*entity) : std::nullopt;
        if (!members) continue;
        const SlotFinder slots(members->indexes());
        for (auto& [index, trail] : trails) {
            const std::optional<std::size_t> slot = slots.find(index);
            if (!slot) continue;
            if (members->hasJumped(*slot)) {
                trail = prediction_.trails.size();
                prediction_.trails.emplace_back();
            }
            prediction_.trails[trail].push_back(members->pose(*slot).origin);
        }
    }
}

}  // namespace covey
