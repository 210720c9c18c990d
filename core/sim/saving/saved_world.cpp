#include "core/sim/saving/saved_world.h"

#include "core/sim/tick/migration.h"

namespace covey {
namespace {

struct SavedMove {
    std::uint32_t entity = 0;
    Vec3 position{0};
    PackedOptional<Vec3> rotation;

    void listParts(auto& part) {
        part("entity", entity, Domain::Entity);
        part("position", position);
        part("rotation", rotation);
    }
};

struct SavedEmitter {
    std::uint64_t born = 0;
    std::int64_t ticks = 0;
    double due = 0;

    void listParts(auto& part) {
        part("born", born, std::uint64_t{1} << 62U);
        part("ticks", ticks);
        part("due", due);
    }
};

struct SavedCloth {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    AffineTransform held;
    std::uint32_t isAboveGround = 0;

    void listParts(auto& part) {
        part("columns", columns, 1U << 15U);
        part("rows", rows, 1U << 15U);
        part("held", held);
        part("isAboveGround", isAboveGround);
    }
};

/// The lists of a cloth that go by vertex, with the names of their tables.
constexpr std::array clothTables{
    std::pair{"cloth position", &ClothState::position}, std::pair{"cloth before", &ClothState::before},
    std::pair{"cloth velocity", &ClothState::velocity}, std::pair{"cloth normal", &ClothState::normal}};

/// An id has no space in it, so this is the start of no other entity's tables.
std::string tablePrefixOf(const Plan& plan, EntityIndex entity) { return "entity " + plan.idOf(entity) + ' '; }

/// What the records that name an entity by its position count in.
std::string idsInOrder(const Plan& plan) {
    std::string ids;
    for (const ResolvedEntity& entity : plan.scene().entities) ids += entity.id + '\n';
    return ids;
}

void saveMoves(const WorldState& world, TableWriter& tables) {
    std::vector<SavedMove> made;
    for (EntityIndex entity = 0; entity < world.parameters.entityCount(); ++entity)
        if (const Transform& transform = world.entity(entity).transform; world.parameters.isMoved(entity))
            made.push_back({std::uint32_t(entity), transform.position, transform.rotation});
    tables.put("moves made", made);
    std::vector<SavedMove> due;
    due.reserve(world.moves.size());
    for (const auto& [entity, position, rotation] : world.moves)
        due.push_back({std::uint32_t(entity), position, rotation});
    tables.put("moves due", due);
}

void loadMoves(const TableReader& tables, WorldState& world) {
    const auto movesIn = [&](std::string_view name) {
        const std::vector<SavedMove> moves = tables.list<SavedMove>(name, {world.parameters.entityCount()});
        for (const SavedMove& move : moves)
            if (largestPart(glm::abs(move.position)) > largestNumber) throw SaveFault::damaged(name);
        return moves;
    };
    for (const auto& [entity, position, rotation] : movesIn("moves made"))
        world.parameters.move(entity, position, *rotation);
    for (const auto& [entity, position, rotation] : movesIn("moves due"))
        world.moves.push_back({entity, position, rotation.unpacked()});
}

Particles loadParticles(const TableReader& tables, const std::string& prefix) {
    const auto [born, ticks, due] = tables.one<SavedEmitter>(prefix + "emitter");
    const std::vector living = tables.list<Particle>(prefix + "particles");
    const std::vector orbitStates = tables.list<OrbitState>(prefix + "orbits");
    const std::vector remainders = tables.list<Vec3>(prefix + "particle remainders");
    const auto fits = [&](std::size_t size) { return size == 0 || size == living.size(); };
    const auto isAlive = [](const Particle& particle) { return particle.age >= 0 && particle.lifetime > 0; };
    if (!fits(orbitStates.size()) || !fits(remainders.size()) || ticks < 0 || due < 0 ||
        !std::ranges::all_of(living, isAlive))
        throw SaveFault::damaged(prefix + "particles");
    Particles particles;
    particles.born = born;
    particles.ticks = ticks;
    particles.due = due;
    particles.assign(living, orbitStates, remainders);
    return particles;
}

ClothState loadCloth(const TableReader& tables, const std::string& prefix, const Cloth& fields) {
    const auto [columns, rows, held, isAboveGround] = tables.one<SavedCloth>(prefix + "cloth");
    ClothState cloth(fields, held);
    cloth.columns = int(columns);
    cloth.rows = int(rows);
    cloth.isAboveGround = isAboveGround != 0;
    for (const auto& [name, list] : clothTables) {
        cloth.*list = tables.list<Vec3>(prefix + name);
        if (std::min(columns, rows) < 2 || (cloth.*list).size() != std::size_t{columns} * rows)
            throw SaveFault::damaged(prefix + name);
    }
    return cloth;
}

}  // namespace

void saveWorld(const WorldState& world, TableWriter& tables) {
    const Plan& plan = *world.plan;
    tables.putText("entities", idsInOrder(plan));
    saveMoves(world, tables);
    tables.put("messages", world.messages);
    for (const Flock& flock : world.flocks) saveFlock(flock, tablePrefixOf(plan, flock.plan->entity), tables);
    for (std::size_t at = 0; at < world.particles.size(); ++at) {
        const Particles& particles = world.particles[at];
        const std::string prefix = tablePrefixOf(plan, plan.emitters[at].entity);
        tables.putOne(prefix + "emitter", SavedEmitter{particles.born, particles.ticks, particles.due});
        tables.put(prefix + "particles", particles.living());
        tables.put(prefix + "orbits", particles.orbitStates());
        tables.put(prefix + "particle remainders", particles.remainders());
    }
    for (std::size_t at = 0; at < world.clothStates.size(); ++at) {
        const ClothState& cloth = world.clothStates[at];
        const std::string prefix = tablePrefixOf(plan, plan.cloths[at]);
        tables.putOne(prefix + "cloth", SavedCloth{std::uint32_t(cloth.columns), std::uint32_t(cloth.rows), cloth.held,
                                                   cloth.isAboveGround});
        for (const auto& [name, list] : clothTables) tables.put(prefix + name, cloth.*list);
    }
    for (std::size_t at = 0; at < world.cameras.size(); ++at)
        tables.putOne(tablePrefixOf(plan, plan.cameras[at].entity) + "camera",
                      std::array{world.cameras[at].now, world.cameras[at].before});
    saveNavigation(world, tables);
}

WorldState loadWorld(const TableReader& tables, std::shared_ptr<const Plan> compiled, std::int64_t tick) {
    WorldState world = emptyWorld(std::move(compiled), tick, nullptr);
    const Plan& plan = *world.plan;
    if (tables.text("entities") != idsInOrder(plan)) throw SaveFault::damaged("its list of entities");
    loadMoves(tables, world);
    world.messages = tables.list<Message>("messages", {world.parameters.entityCount()});
    for (Flock& flock : world.flocks) loadFlock(tables, tablePrefixOf(plan, flock.plan->entity), plan, flock);
    for (std::size_t at = 0; at < world.particles.size(); ++at)
        world.particles[at] = loadParticles(tables, tablePrefixOf(plan, plan.emitters[at].entity));
    for (const EntityIndex entity : plan.cloths)
        world.clothStates.push_back(loadCloth(tables, tablePrefixOf(plan, entity), known(world.entity(entity)->cloth)));
    for (const CameraPlan& camera : plan.cameras) {
        const auto foci = tables.one<std::array<CameraRig::Focus, 2>>(tablePrefixOf(plan, camera.entity) + "camera");
        CameraRig& rig = world.cameras.emplace_back(world, camera);
        rig.now = foci[0];
        rig.before = foci[1];
    }
    loadNavigation(tables, world);
    return world;
}

}  // namespace covey
