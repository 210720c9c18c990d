// The calls that search a world.

#include <numeric>

#include <fmt/format.h>

#include "core/api/lists.h"

using namespace covey;

namespace {

/// An id or "#tag". Null is all, and an empty text is none.
std::vector<EntityIndex> entitiesAmong(const HostedRun& run, const char* among) {
    const ResolvedScene& scene = run.world().scene();
    if (!among) return scene.byId;
    const std::string_view name = among;
    if (name.empty()) return {};
    if (name.starts_with('#')) {
        const auto tagged = scene.tagged.find(name.substr(1));
        return tagged == scene.tagged.end() ? std::vector<EntityIndex>() : tagged->second;
    }
    const std::optional<EntityIndex> entity = run.find(name);
    return entity ? std::vector{*entity} : std::vector<EntityIndex>();
}

covey_hit describeHit(covey_world& world, const Queries::Hit& hit) {
    const auto& [kind, id, distance, p, n] = hit;
    const bool isGround = kind == Queries::Hit::Kind::Ground;
    return {world.keep(isGround ? "" : world.run.world().scene().entities[id.entity].id),
            COVEY_HIT_MEMBER + std::uint32_t(kind),
            id.index,
            distance,
            {p.x, p.y, p.z},
            {n.x, n.y, n.z}};
}

}  // namespace

covey_status covey_find_within(covey_world* world, const float* center, float radius, const char* among,
                               covey_hit* items, size_t size, size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        const std::vector<Queries::Hit> hits =
            world->readings.queries(run.world())
                .within(vectorArgument(center, "center"), radiusArgument(radius), entitiesAmong(run, among));
        out.fill(hits.size(), [&](std::size_t at) { return describeHit(*world, hits[at]); });
    });
}

covey_status covey_cast_ray(covey_world* world, const float* from, const float* to, const char* among, covey_hit* hit,
                            size_t size) {
    return reading(world, [&](const HostedRun& run) {
        requireSize(size);
        const std::optional<Queries::Hit> first =
            world->readings.queries(run.world())
                .castRay(vectorArgument(from, "from"), vectorArgument(to, "to"), entitiesAmong(run, among));
        copyOut(first ? describeHit(*world, *first) : covey_hit{world->keep("")}, required(hit, "hit"), size);
    });
}

covey_status covey_find_path(covey_world* world, const char* entity, const float* from, const float* to,
                             uint32_t* reaches, covey_corner* items, size_t size, size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        const std::optional<EntityIndex> walker = run.find(required(entity, "entity"));
        const std::optional<Queries::Path> path =
            walker ? world->readings.queries(run.world())
                         .findPath(*walker, vectorArgument(from, "from"), vectorArgument(to, "to"))
                   : std::nullopt;
        if (!path)
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("\"{}\" is not a running agent that keeps to a plane", entity));
        out.fill(path->corners.size(), [&](std::size_t at) {
            const auto& [p, link] = path->corners[at];
            return covey_corner{{p.x, p.y, p.z},
                                link ? COVEY_BY_JUMP + std::uint32_t(*link) : std::uint32_t{COVEY_BY_WALKING}};
        });
        if (reaches) *reaches = path->reaches;
    });
}
