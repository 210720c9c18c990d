#include "core/present/inspection.h"

#include "core/sim/debug_view.h"

namespace covey {

Inspection inspect(const Frame& frame, const View& view, const Subject& subject) {
    constexpr std::size_t mostNeighborLines = 200;
    Inspection result{subject};
    const std::optional<EntityIndex> entity = frame.scene().find(subject.entity);
    if (!entity) return result;
    const std::optional<MemberView> members = frame.membersOf(*entity);
    std::optional<std::size_t> slot;
    if (members && members->count() > 0)
        slot = subject.member ? members->slotOf(*subject.member) : members->leaderSlot();
    drawInternals(frame, view, *entity, slot, result.lines);
    if (!members || !slot || (!subject.member && frame.entity(*entity).isMany())) return result;

    Inspection::Member& member = result.member.emplace(Inspection::Member{
        members->indexes()[*slot], members->pose(*slot).origin, glm::length(members->velocity(*slot))});
    member.state = members->state(*slot);
    if (const auto neighbors = subject.countsNeighbors ? neighborsOf(frame.world(), *entity, *slot) : std::nullopt) {
        member.neighbors = neighbors->size();
        for (const Vec3 neighbor : std::span(*neighbors).first(std::min(neighbors->size(), mostNeighborLines)))
            result.lines.pen(LineStyle::Faint, 1).line(member.position, neighbor);
    }
    return result;
}

}  // namespace covey
