#include "core/sim/world.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/sim/spawn.h"

namespace covey {
namespace {

/// The column in which the same goal of the same flock kept its place on the same route.
std::optional<std::size_t> keptProgress(const FlockPlan& old, std::string_view goalId, const FollowPlan& follow) {
    const auto goal = std::ranges::find(old.goals, goalId, &GoalPlan::id);
    const auto* followed = goal == old.goals.end() ? nullptr : std::get_if<FollowPlan>(&goal->kind);
    if (!followed || !followed->route->hasSameLine(*follow.route)) return std::nullopt;
    return followed->progressColumn;
}

Members carriedOver(const Members& members, const FlockPlan& old, const FlockPlan& edited) {
    Members result;
    result.reshape(members.count(), edited.columns);
    for (std::size_t column = 0; column < Members::firstMemory; ++column)
        std::ranges::copy(members.column(column), result.column(column).begin());
    forgetGoals(edited, result);
    for (const GoalPlan& goal : edited.goals)
        if (const auto* follow = std::get_if<FollowPlan>(&goal.kind))
            if (const auto column = keptProgress(old, goal.id, *follow))
                std::ranges::copy(members.column(*column), result.column(follow->progressColumn).begin());
    return result;
}

/// Local particles belong to a member, so they last only as long as it does.
bool keepsParticles(const Plan& old, const EmitterPlan& was, const Plan& edited, const EmitterPlan& is) {
    if (was.emitter->space != is.emitter->space) return false;
    const auto carriers = [](const Plan& plan, const EmitterPlan& emitter) {
        return emitter.flock ? plan.entity(plan.flocks[*emitter.flock].entity)->members() : 1;
    };
    return is.emitter->space == ParticleSpace::World || carriers(old, was) <= carriers(edited, is);
}

}  // namespace

World::World(std::shared_ptr<const Plan> compiled) : plan(std::move(compiled)), particles(plan->emitters.size()) {
    for (const FlockPlan& flock : plan->flocks) flocks.push_back(spawn(*plan, flock));
}

void World::adopt(std::shared_ptr<const Plan> edited) {
    if (tick == 0 || edited->scene->startKey != plan->scene->startKey) {
        *this = World(std::move(edited));
        return;
    }
    std::vector<Flock> keptFlocks;
    for (const FlockPlan& is : edited->flocks) {
        const ResolvedEntity& entity = edited->entity(is.entity);
        const std::optional<EntityIndex> old = plan->scene->find(entity.id);
        const auto was = old && plan->entity(*old).startKey == entity.startKey ? plan->flockOf[*old] : std::nullopt;
        Flock& flock = keptFlocks.emplace_back(was ? std::move(flocks[*was]) : spawn(*edited, is));
        if (!was) continue;
        flock.now = carriedOver(flock.now, plan->flocks[*was], is);
        flock.before = carriedOver(flock.before, plan->flocks[*was], is);
    }
    std::vector<Particles> keptParticles(edited->emitters.size());
    for (std::size_t at = 0; at < keptParticles.size(); ++at) {
        const EmitterPlan& is = edited->emitters[at];
        const std::optional<EntityIndex> old = plan->scene->find(edited->entity(is.entity).id);
        const auto was = std::ranges::lower_bound(plan->emitters, old.value_or(0), {}, &EmitterPlan::entity);
        if (was != plan->emitters.end() && was->entity == old && keepsParticles(*plan, *was, *edited, is))
            keptParticles[at] = std::move(particles[std::size_t(was - plan->emitters.begin())]);
    }
    flocks = std::move(keptFlocks);
    particles = std::move(keptParticles);
    plan = std::move(edited);
}

std::size_t World::agentCount() const {
    std::size_t count = 0;
    for (const Flock& flock : flocks) count += flock.count();
    return count;
}

std::size_t World::particleCount() const {
    std::size_t count = 0;
    for (const Particles& emitted : particles) count += emitted.living.size();
    return count;
}

std::string World::hash() const {
    Hash hash;
    hash.add(tick);
    for (const Flock& flock : flocks) {
        hash.addBytes(std::as_bytes(std::span(flock.index)));
        for (std::size_t column = 0; column < flock.now.columns(); ++column)
            hash.addBytes(std::as_bytes(flock.now.column(column)));
    }
    for (const Particles& emitted : particles)
        hash.add(emitted.born).add(emitted.due).addBytes(std::as_bytes(std::span(emitted.living)));
    return fmt::format("{:016x}", hash.value());
}

}  // namespace covey
