#include "core/sim/world.h"

#include <fmt/format.h>

#include "core/sim/compile/compile.h"
#include "core/sim/compile/derive.h"
#include "core/sim/saving/saved_world.h"

#include "core/sim/takes/layering.h"
#include "core/sim/takes/replay.h"
#include "core/sim/tick/migration.h"
#include "core/sim/tick/spawning.h"

namespace covey {

namespace {

constexpr std::size_t tooManyNeighbors = 1000;
/// Fewer pairs than this take no time worth a warning.
constexpr double manyPairs = 2e7;

double meanNeighbors(const WorldState& world, const Flock& flock, const NeighborQuery& query) {
    constexpr std::size_t askers = 16;
    constexpr std::size_t samples = 256;
    Random random;
    double sum = 0;
    for (const std::size_t seen : world.plan->groups[query.group]) {
        const Flock& others = world.flocks[seen];
        const std::size_t tries = std::min(others.count(), samples);
        for (std::size_t pair = 0; pair < askers * tries; ++pair) {
            const Vec3 asker = flock.now[Members::Position][pair / tries * flock.count() / askers];
            const Vec3 other = others.now[Members::Position][random.bits() % others.count()];
            if (glm::distance(asker, other) < query.radius) sum += double(others.count()) / double(tries * askers);
        }
    }
    return sum;
}

std::size_t bytesOf(const WorldState& world) {
    std::size_t sum = sizeof(WorldState) + world.parameters.bytes();
    for (const Flock& flock : world.flocks)
        sum += sizeof(Flock) + flock.now.bytes() + flock.before.bytes() + flock.count() * 5 +
               flock.keptNeighbors.size() * 4 + flock.parameters.queries.size() * sizeof(NeighborQuery);
    // Each copy keeps its own layered members alive, and shares only the older part of its past with the next.
    for (const Flock& flock : world.flocks)
        sum += (flock.layered ? 2 * flock.shown().now.bytes() : 0) +
               (flock.past.empty() ? 0 : flock.past.size() * flock.past.back()->members.bytes());
    for (const Particles& emitted : world.particles) {
        sum += sizeof(Particles);
        for (const ParticleBlock& block : emitted.blocks()) sum += block.bytes();
    }
    for (const ClothState& clothState : world.clothStates)
        sum += sizeof(ClothState) + 4 * sizeof(Vec3) * clothState.position.size();
    for (const CopyOnWrite<ArcLengthPath>& route : world.routes)
        sum += sizeof route + (route.isShared() ? 0
                                                : route->pieces().size() * 2 * sizeof(ArcLengthPath::Piece) +
                                                      route->milestones().size_bytes());
    for (const WorldState& next : world.nextRound) sum += bytesOf(next);
    return sum;
}

}  // namespace

World::World(std::shared_ptr<const ResolvedScene> scene, std::shared_ptr<AssetStore> assets,
             std::shared_ptr<const LoopMotion> loop)
    : state_(
          std::make_unique<WorldState>(startedWorld(compile(std::move(scene), std::move(assets), std::move(loop))))) {}

World::World(const TableReader& tables, std::int64_t tick, std::shared_ptr<const ResolvedScene> saved,
             std::shared_ptr<const ResolvedScene> scene, const std::shared_ptr<AssetStore>& assets) {
    const bool isEdited = saved != scene;
    WorldState loaded = loadWorld(tables, compile(std::move(saved), assets, nullptr), tick);
    std::shared_ptr<const Plan> plan = isEdited ? compile(std::move(scene), assets, nullptr) : loaded.plan;
    state_ = std::make_unique<WorldState>(migratedWorld(std::move(loaded), std::move(plan), true));
}

World::World(const World& other) : state_(std::make_unique<WorldState>(*other.state_)) {}

World& World::operator=(const World& other) {
    // In place, so that its lists keep the room that they have grown.
    if (!state_)
        state_ = std::make_unique<WorldState>(*other.state_);
    else if (this != &other)
        *state_ = *other.state_;
    return *this;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

std::int64_t World::tick() const { return state_->ticksBefore + state_->tick; }
double World::time() const { return double(tick()) / scene().settings.tickRate; }
std::int64_t World::roundTick() const { return state_->tick; }
double World::roundTime() const { return state_->time(); }
const Parameters& World::parameters() const { return state_->parameters; }
const std::shared_ptr<AssetStore>& World::assets() const { return state_->plan->assets; }
std::span<const Event> World::events() const { return state_->events; }

std::size_t World::agentCount() const {
    std::size_t count = 0;
    for (const Flock& flock : state_->flocks) count += flock.plan->hasBodies ? flock.count() : 0;
    return count;
}

std::size_t World::particleCount() const {
    std::size_t count = 0;
    for (const Particles& emitted : state_->particles) count += emitted.count();
    for (const WorldState& next : state_->nextRound)
        for (const Particles& emitted : next.particles) count += emitted.count();
    return count;
}

std::size_t World::bytes() const { return bytesOf(*state_); }

std::string World::hash() const {
    Hash hash;
    hash.add(tick()).addBytes(std::as_bytes(std::span(state_->messages)));
    for (const Flock& flock : state_->flocks) {
        hash.add(flock.born).addBytes(std::as_bytes(std::span(flock.index)));
        for (const auto& [backAt, index, isAnywhere, home] : flock.absent)
            hash.add(backAt).add(index).add(isAnywhere).add(home);
        flock.now.addTo(hash);
        for (const auto* overrides : {&flock.stateOrders, &flock.heldFacts})
            for (const MemberOverride& one : *overrides) hash.add(one);
    }
    for (const Particles& emitted : state_->particles)
        hash.add(emitted.born)
            .add(emitted.ticks)
            .add(emitted.due)
            .addBytes(std::as_bytes(std::span<const Particle>(emitted.living())))
            .addBytes(std::as_bytes(std::span<const OrbitState>(emitted.orbitStates())));
    for (const ClothState& clothState : state_->clothStates)
        hash.addBytes(std::as_bytes(std::span(clothState.position)))
            .addBytes(std::as_bytes(std::span(clothState.velocity)));
    return fmt::format("{:016x}", hash.value());
}

void World::saveTo(TableWriter& tables) const { saveWorld(*state_, tables); }

Problems World::motionErrors() const {
    Problems errors;
    if (const std::shared_ptr<const LoopMotion>& loop = state_->plan->loop) errors = loop->errors;
    for (const Flock& flock : state_->flocks)
        if (flock.takeFault)
            errors.push_back({fmt::format("{}.cache.file", scene().entities[flock.plan->entity].sourceId()),
                              "without it the motion would be wrong: " + flock.takeFault->message});
    return errors;
}

Problems World::problems() const {
    Problems found = motionErrors();
    if (const std::shared_ptr<const LoopMotion>& loop = state_->plan->loop)
        found.insert(found.end(), loop->warnings.begin(), loop->warnings.end());
    for (const FlockPlan& flock : state_->plan->flocks)
        if (flock.isReactedTo && !known(flock.replay).hasPreRoll)
            found.push_back({fmt::format("{}.cache.file", scene().entities[flock.entity].sourceId()),
                             "the take has no pre-roll, so until time 0 the others react to members that stand "
                             "still; export it with --pre-roll, or lock it in the editor",
                             Severity::Warning});
    found.insert(found.end(), state_->layerWarnings.begin(), state_->layerWarnings.end());
    for (std::size_t emitter = 0; emitter < state_->particles.size(); ++emitter)
        if (state_->particles[emitter].isOverBudget)
            found.push_back(
                {fmt::format("{}.emitter", scene().entities[state_->plan->emitters[emitter].entity].sourceId()),
                 fmt::format("it reached the budget of {} particles, so some were not born", particleBudget),
                 Severity::Warning});
    if (const std::optional<Vec3> place = state_->navigation.unbuiltTile)
        found.push_back(
            {"",
             fmt::format(
                 "the navigation mesh cannot be built near ({:.4g}, {:.4g}, {:.4g}), so no route leads through there: "
                 "too many triangles cross each other; let a simpler mesh, or boxes, stand for that obstacle",
                 place->x, place->y, place->z)});
    return found;
}

Problems World::crowding() const {
    Problems warnings;
    for (const Flock& flock : state_->flocks) {
        const auto isCrowded = [&](const NeighborQuery& query) {
            const double neighbors = query.cellSize ? meanNeighbors(*state_, flock, query) : 0;
            return neighbors > tooManyNeighbors && neighbors * double(flock.count()) > manyPairs;
        };
        if (flock.count() > tooManyNeighbors && std::ranges::any_of(flock.parameters.queries, isCrowded))
            warnings.push_back(
                {fmt::format("{}.behavior", scene().entities[flock.plan->entity].sourceId()),
                 fmt::format(
                     R"(each member has over {} neighbors, which is slow; set its goals' neighbors to "nearest", or lower their radius)",
                     tooManyNeighbors),
                 Severity::Warning});
    }
    return warnings;
}

bool World::isLoopOpen() const { return scene().settings.loops() && !state_->plan->loop; }

void World::closeLoop(std::shared_ptr<const LoopMotion> loop) {
    *state_ = startedWorld(compile(parameters().sharedScene(), assets(), std::move(loop)));
}

void World::skipRounds(std::int64_t rounds) { state_->ticksBefore += rounds * scene().settings.round.period; }

std::span<const LoopSeam> World::seams() const {
    return state_->plan->loop ? state_->plan->loop->seams : std::span<const LoopSeam>();
}

void World::withoutTakes(const std::function<void()>& use) {
    std::vector<std::pair<Flock*, Flock>> aside;
    const auto swapMembers = [&] {
        for (auto& [own, other] : aside) {
            std::swap(own->now, other.now);
            std::swap(own->before, other.before);
            std::swap(own->index, other.index);
            std::swap(own->jumped, other.jumped);
            std::swap(own->layered, other.layered);
            std::swap(own->isUnread, other.isUnread);
        }
    };
    for (Flock& flock : state_->flocks)
        if (flock.plan->isReadOnDemand()) aside.emplace_back(&flock, Flock(*flock.plan)).second.isUnread = true;
    swapMembers();
    use();
    swapMembers();
}

void World::edit(std::shared_ptr<const ResolvedScene> scene, Restart restart) {
    const std::shared_ptr<const LoopMotion>& loop = state_->plan->loop;
    const bool keepsLoop = loop && loop->simulationKey == scene->simulationKey;
    std::shared_ptr<const Plan> plan = compile(std::move(scene), assets(), keepsLoop ? loop : nullptr);
    if (restart != Restart::All) Replay().loadUnread(*state_);
    *state_ = restart == Restart::All ? startedWorld(std::move(plan), state_.get())
                                      : migratedWorld(std::move(*state_), std::move(plan), restart == Restart::Edited);
}

bool World::trySet(EntityIndex entity, PathSteps steps, const Value& value) {
    // The places in a shape are laid out anew for each version of it.
    const auto formsIt = [&](const FlockPlan& flock) {
        return std::ranges::count(scene().formedBy(scene().entities[flock.entity]), entity) > 0;
    };
    if (scene().entities[entity]->hasShapeToForm() && std::ranges::any_of(state_->plan->flocks, formsIt)) return false;
    // A loop has other copies of its parameters.
    if (scene().settings.loops() || !state_->parameters.trySet(entity, steps, value)) return false;
    Deriver().deriveChanged(*state_);
    applyLayers(*state_);
    for (Particles& emitted : state_->particles) emitted.isOverBudget = false;
    return true;
}

void World::moveEntity(EntityIndex entity, Vec3 position, std::optional<Vec3> rotation) {
    state_->moves.push_back({entity, position, rotation});
}

void World::releaseMove(EntityIndex entity) {
    state_->parameters.releaseMove(entity);
    std::erase_if(state_->moves, [&](const EntityMove& move) { return move.entity == entity; });
}

void World::setControl(EntityIndex entity, const Control& control) {
    state_->flocks[known(state_->plan->flockOf[entity])].setControl(control);
}

bool World::spawn(EntityIndex entity, const AffineTransform& place) {
    const bool fits = spawnAt(*state_, known(state_->plan->flockOf[entity]), place);
    applyLayers(*state_);
    return fits;
}

void World::despawn(EntityIndex entity, std::size_t slot) {
    despawnAt(*state_, known(state_->plan->flockOf[entity]), slot);
    applyLayers(*state_);
}

void World::teleport(EntityIndex entity, std::size_t slot, Vec3 position, std::optional<Vec3> velocity) {
    teleportMember(*state_, known(state_->plan->flockOf[entity]), slot, position, velocity);
    applyLayers(*state_);
}

void World::setValue(EntityIndex entity, std::size_t slot, std::string_view name, std::optional<double> value) {
    Flock& flock = state_->flocks[known(state_->plan->mindOf[entity])];
    const MindPlan& mind = flock.plan->mind;
    const auto position =
        std::size_t(std::ranges::find(mind.values, name, &MindPlan::NamedColumn::name) - mind.values.begin());
    double& own = flock.now[mind.values[position].column][slot];
    if (position < mind.counters.size()) {
        const Counter& fields = known(state_->entity(entity)->stateMachine).counters[position];
        own = mind.counters[position].limited(value.value_or(own), fields, flock.now, slot);
    } else {
        own = std::clamp(value.value_or(own), 0.0, 1.0);
        const MemberOverride held{flock.index[slot], keyOf(name), own};
        const auto keyOfHeld = [](const MemberOverride& one) { return std::pair(one.index, one.name); };
        const auto [first, last] = std::ranges::equal_range(flock.heldFacts, keyOfHeld(held), {}, keyOfHeld);
        const auto place = flock.heldFacts.erase(first, last);
        if (value) flock.heldFacts.insert(place, held);
    }
    applyLayers(*state_);
}

void World::setState(EntityIndex entity, std::size_t slot, std::string_view state) {
    Flock& flock = state_->flocks[known(state_->plan->mindOf[entity])];
    const auto [first, last] =
        std::ranges::equal_range(flock.stateOrders, flock.index[slot], {}, &MemberOverride::index);
    flock.stateOrders.insert(flock.stateOrders.erase(first, last), {flock.index[slot], keyOf(state)});
}

void World::send(std::string_view event, MemberId recipient, Vec3 origin, double value) {
    state_->messages.push_back({keyOf(event), 0, origin, noMember, recipient, origin, 0, value});
}

void World::broadcast(std::string_view event, Vec3 origin, float radius, double value) {
    state_->messages.push_back({keyOf(event), radius, origin, noMember, noMember, origin, 0, value});
}

}  // namespace covey
