#include "core/scene/resolve/totals.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

/// A template that actions spawn has none at first, and a limit of its own.
double ownMembers(const ResolvedEntity& entity) { return entity.isSpawned ? 0 : double(entity->members()); }

/// About how many are alive at its fullest, when this many members carry it.
double particlesAsked(const ResolvedEntity& entity, double carriers) {
    const std::optional<Emitter>& emitter = entity->emitter;
    if (!emitter) return 0;
    const double lifetime = (double{emitter->lifetime.least} + emitter->lifetime.most) / 2;
    double each = emitter->rate * std::min<double>(lifetime, emitter->duration.value_or(float(lifetime)));
    if (emitter->total > 0) each = std::min<double>(each, emitter->total);
    for (const TimedBurst& burst : emitter->bursts) each += burst.count;

    return std::min<double>(std::round(each * carriers), emitter->maxParticles);
}

struct Total {
    std::string_view things;
    std::string_view field;
    std::size_t limit = 0;
    double sum = 0;
    double largestPart = 0;
    std::string_view largestId;

    void add(const ResolvedEntity& entity, double part) {
        sum += part;
        if (part <= largestPart) return;
        largestPart = part;
        largestId = entity.sourceId();
    }
};

}  // namespace

void checkTotals(std::size_t entities, const std::function<const ResolvedEntity&(EntityIndex)>& entityAt,
                 Problems& problems) {
    Total agents{"agents", "spawner", maxAgents};
    Total particles{"particles", "emitter", maxParticlesAsked};
    Total vertices{"cloth vertices", "cloth", maxClothVertices};
    for (EntityIndex index = 0; index < entities; ++index) {
        const ResolvedEntity& entity = entityAt(index);
        const std::optional<EntityIndex> carrier = entity.attachment.carrier;
        agents.add(entity, ownMembers(entity));
        particles.add(entity, particlesAsked(entity, carrier ? ownMembers(entityAt(*carrier)) : 1));
        if (const std::optional<Cloth>& cloth = entity->cloth) vertices.add(entity, double(cloth->vertices()));
    }
    for (const Total& total : {agents, particles, vertices})
        if (total.sum > double(total.limit))
            addIfRoom(problems, {fmt::format("{}.{}", total.largestId, total.field),
                                 fmt::format("a scene can have at most {} {}, and this one asks for {:.0f}, of which "
                                             "{:.0f} are here",
                                             total.limit, total.things, total.sum, total.largestPart)});
}

}  // namespace covey
