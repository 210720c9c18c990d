#include "core/present/difference.h"

#include <set>

#include "core/base/sort.h"
#include "core/present/presenter.h"
#include "core/present/seen_particles.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

/// All that is compared of a member, a particle or a vertex.
struct Compared {
    std::uint64_t index = 0;
    Vec3 position{0};
    Vec3 velocity{0};
    glm::vec4 rotation{0};
    std::string_view state;
    float size = 0;

    bool operator==(const Compared&) const = default;
};

// Each of these lists an entity's in the order of their indexes.

std::vector<Compared> comparedMembers(const Frame& frame, EntityIndex entity) {
    std::vector<Compared> all;
    const std::optional<MemberView> members = frame.membersOf(entity);
    if (!members) return all;
    for (const std::uint32_t slot : SlotFinder(members->indexes()).inOrder())
        if (!members->isHidden(slot))
            all.push_back({members->indexes()[slot], members->pose(slot).origin, members->velocity(slot),
                           members->rotation(slot), members->stateId(slot),
                           members->size(slot) * members->layerScale(slot)});
    return all;
}

std::vector<Compared> comparedParticles(const Frame& frame, EntityIndex entity) {
    std::vector<Compared> all;
    for (const SeenParticle& one : seenParticles(frame, entity))
        all.push_back({.index = one.birthNumber, .position = one.position, .velocity = one.velocity, .size = one.size});
    sortRange(all, {}, &Compared::index);
    return all;
}

std::vector<Compared> comparedVertices(const Frame& frame, EntityIndex entity) {
    std::vector<Compared> all;
    for (const Vec3 position : clothSurfaceOf(frame, entity).positions) all.push_back({all.size(), position});
    return all;
}

std::string_view whatDiffers(const Compared& a, const Compared& b) {
    if (a.position != b.position) return "position";
    if (a.velocity != b.velocity) return "velocity";
    if (a.rotation != b.rotation) return "rotation";
    return a.state != b.state ? "state" : "size";
}

}  // namespace

std::optional<Difference> firstDifference(const Frame& one, const Frame& other) {
    std::set<std::string_view> ids;
    for (const Frame* frame : {&one, &other})
        for (const ResolvedEntity& entity : frame->scene().entities) ids.insert(entity.id);
    using Lister = std::vector<Compared> (*)(const Frame&, EntityIndex);
    constexpr std::array<std::pair<std::string_view, Lister>, 3> kinds{
        {{"member", comparedMembers}, {"particle", comparedParticles}, {"vertex", comparedVertices}}};
    // Members come first, since the rest follows from them.
    for (const auto& [kind, list] : kinds) {
        for (const std::string_view id : ids) {
            const auto listIn = [&, list = list](const Frame& frame) {
                const std::optional<EntityIndex> entity = frame.scene().find(id);
                return entity ? list(frame, *entity) : std::vector<Compared>();
            };
            const std::vector<Compared> first = listIn(one);
            const std::vector<Compared> second = listIn(other);
            const auto [a, b] = std::ranges::mismatch(first, second);
            const std::uint64_t aIndex = a == first.end() ? UINT64_MAX : a->index;
            const std::uint64_t bIndex = b == second.end() ? UINT64_MAX : b->index;
            if (aIndex != bIndex) return Difference{std::string(id), std::min(aIndex, bIndex), kind};
            if (a != first.end())
                return Difference{std::string(id), aIndex, whatDiffers(*a, *b),
                                  glm::distance(a->position, b->position)};
        }
    }
    return std::nullopt;
}

}  // namespace covey
