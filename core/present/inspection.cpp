#include "core/present/inspection.h"

#include <algorithm>
#include <tuple>

#include "core/present/appearance.h"
#include "core/sim/debug_view.h"

namespace covey {

namespace {

/// For those who are nearest to the eye.
void addSights(const Frame& frame, const View& view, Inspection& result) {
    constexpr std::size_t mostShown = 100;
    std::vector<std::tuple<float, EntityIndex, std::size_t>> minds;
    for (EntityIndex entity = 0; entity < frame.scene().entities.size(); ++entity) {
        const std::optional<MemberView> members = frame.entity(entity)->hasMind() ? frame.mindOf(entity) : std::nullopt;
        for (std::size_t slot = 0; members && slot < members->count(); ++slot)
            if (const float depth = view.depthOf(members->pose(slot).origin); depth > 0)
                minds.emplace_back(depth, entity, slot);
    }
    const auto last = minds.begin() + std::ptrdiff_t(std::min(minds.size(), mostShown));
    std::partial_sort(minds.begin(), last, minds.end());

    std::vector<std::pair<EntityIndex, std::size_t>> shown;
    for (const auto& [depth, entity, slot] : std::span(minds.begin(), last)) {
        shown.emplace_back(entity, slot);
        const std::optional<MemberView> members = frame.mindOf(entity);
        const std::optional<MemberView::StateEntry> state = members ? members->state(slot) : std::nullopt;
        if (!members || !state) continue;
        const Components& has = *frame.entity(entity).components;
        const float top =
            has.agent.value_or(Agent{}).isWalker() ? members->walkerHeight(slot) : shapeRadius(frame.entity(entity));
        result.labels.push_back({members->pose(slot).origin + worldUp * top, std::string(state->id)});
    }
    drawSights(frame, view, shown, result.sights);
}

}  // namespace

Inspection inspect(const Frame& frame, const View& view, const Subject& subject, Explainer* explainer) {
    // Explaining costs a part of a tick, which a large run that is playing cannot spare.
    constexpr std::size_t mostAgentsWhilePlaying = 20'000;
    constexpr std::size_t mostNeighborLines = 200;
    Inspection result{subject};
    if (subject.showsAllSights) addSights(frame, view, result);
    const std::optional<EntityIndex> entity = frame.scene().find(subject.entity);
    if (!entity) return result;
    const std::optional<MemberView> members = frame.mindOf(*entity);
    std::optional<std::size_t> slot;
    if (members && members->count() > 0)
        slot = subject.member ? members->slotOf(*subject.member) : members->leaderSlot();
    drawInternals(frame, view, *entity, slot, result.lines);
    if (!members || !slot) return result;
    result.explained = members->indexes()[*slot];
    if (explainer && (subject.isPaused || frame.world().agentCount() <= mostAgentsWhilePlaying))
        result.explanation = explainer->explain(frame.world(), {std::uint32_t(*entity), result.explained});
    if (!subject.member && frame.entity(*entity).isMany()) return result;

    Inspection::Member& member = result.member.emplace(Inspection::Member{
        members->indexes()[*slot], members->pose(*slot).origin, glm::length(members->velocity(*slot))});
    member.state = members->state(*slot);
    if (const auto neighbors = subject.isPaused ? neighborsOf(frame.world(), *entity, *slot) : std::nullopt) {
        member.neighbors = neighbors->size();
        for (const Vec3 neighbor : std::span(*neighbors).first(std::min(neighbors->size(), mostNeighborLines)))
            result.lines.pen(LineStyle::Faint, 1).line(member.position, neighbor);
    }
    return result;
}

}  // namespace covey
