// The snapshots that routes are planned on may be a few seconds older than the world, so they are saved as they are.
// Flocks share them, and some tests go by that, so each is written once and has a number, from 1.

#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/sim/navigation/snapshots.h"
#include "core/sim/saving/saved_world.h"

namespace covey {
namespace {

struct SavedNavigation {
    std::int64_t capturedAt = 0;
    std::uint32_t geometry = 0;
    std::uint32_t jams = 0;

    void listParts(auto& part) {
        part("capturedAt", capturedAt);
        part("geometry", geometry);
        part("jams", jams);
    }
};

struct SavedFlockNavigation {
    std::int64_t adoptedAt = 0;
    std::uint64_t adoptedKey = 0;
    std::uint64_t geometry = 0;

    void listParts(auto& part) {
        part("adoptedAt", adoptedAt);
        part("adoptedKey", adoptedKey);
        part("geometry", geometry);
    }
};

struct SavedGoalNavigation {
    std::int64_t plannedAt = 0;
    std::uint32_t key = 0;
    std::uint32_t jams = 0;
    PackedOptional<Vec3> lastPlace;
    PackedOptional<Aabb> askers;  ///< Nothing if it has no destination.
    float stopDistance = 0;
    float speed = 0;
    std::uint32_t padding = 0;

    void listParts(auto& part) {
        part("plannedAt", plannedAt);
        part("key", key);
        part("jams", jams);
        part("lastPlace", lastPlace);
        part("askers", askers);
        part("stopDistance", stopDistance);
        part("speed", speed);
        part("padding", padding);
    }
};

struct SavedTarget {
    Vec3 position{0};
    Vec3 along{0};
    float reach = 0;
    std::uint32_t isOnPath = 0;

    void listParts(auto& part) {
        part("position", position);
        part("along", along);
        part("reach", reach);
        part("isOnPath", isOnPath);
    }
};

struct SavedZone {
    AffineTransform frame;
    std::uint32_t shape = 0;
    float cost = 1;

    void listParts(auto& part) {
        part("frame", frame);
        part("shape", shape, std::uint32_t(SolidShape::Cylinder));
        part("cost", cost, Domain::Endless);
    }
};

struct SavedLink {
    Vec3 from{0};
    Vec3 to{0};
    std::uint32_t kind = 0;
    PackedOptional<float> speed;

    void listParts(auto& part) {
        part("from", from);
        part("to", to);
        part("kind", kind, std::uint32_t(LinkKind::Ladder));
        part("speed", speed);
    }
};

struct SavedObstacle {
    std::uint64_t mesh = 0;  ///< Its key, if that is its shape.
    PackedOptional<std::uint32_t> carrier;
    std::uint32_t member = 0;
    std::uint32_t shape = 0;
    AffineTransform frame;  ///< As in a ConvexSolid, or the mesh's placement.

    void listParts(auto& part) {
        part("mesh", mesh);
        part("carrier", carrier, Domain::Entity);
        part("member", member);
        part("shape", shape, std::uint32_t(SolidShape::Mesh));
        part("frame", frame);
    }
};

struct SavedToll {
    std::uint64_t cell = 0;
    double toll = 0;

    void listParts(auto& part) {
        part("cell", cell);
        part("toll", toll);
    }
};

struct SavedJamGrid {
    float cellSize = 1;
    Aabb bounds;

    void listParts(auto& part) {
        part("cellSize", cellSize);
        part("bounds", bounds);
    }
};

std::string navigationPrefixOf(const WorldState& world, const Flock& flock) {
    return "entity " + world.plan->idOf(flock.plan->entity) + " navigation ";
}

class NavigationSaver {
public:
    NavigationSaver(const WorldState& world, TableWriter& tables) : world_(&world), tables_(&tables) {}

    void save() {
        const WorldNavigation& state = world_->navigation;
        tables_->putOne("navigation", SavedNavigation{state.capturedAt, numberOf(state.geometry.get(), geometries_),
                                                      numberOf(state.jams.get(), jams_)});
        putZones("navigation blockers", state.blockers);
        for (const Flock& flock : world_->flocks)
            if (flock.navigation.geometry) save(flock.navigation, navigationPrefixOf(*world_, flock));
    }

private:
    void save(const FlockNavigation& state, const std::string& prefix) {
        tables_->putOne(prefix + "flock", SavedFlockNavigation{state.adoptedAt, state.adoptedKey,
                                                               numberOf(state.geometry.get(), geometries_)});
        tables_->put(prefix + "sizes", state.sizes);
        std::vector<SavedGoalNavigation> goals;
        for (const auto& [key, destination, plannedAt, lastPlace] : state.goals) {
            SavedGoalNavigation& goal = goals.emplace_back(SavedGoalNavigation{plannedAt, key, 0, lastPlace});
            if (!destination) continue;
            goal.jams = numberOf(destination->jams.get(), jams_);
            goal.askers = destination->askers;
            goal.stopDistance = destination->stopDistance;
            goal.speed = destination->speed;
            std::vector<SavedTarget> targets;
            targets.reserve(destination->targets.size());
            for (const auto& [position, along, reach, isOnPath] : destination->targets)
                targets.push_back({position, along, reach, isOnPath});
            tables_->put(fmt::format("{}targets {}", prefix, goals.size() - 1), targets);
        }
        tables_->put(prefix + "goals", goals);
    }

    /// Writes it if it is new.
    template <class Shared>
    std::uint32_t numberOf(const Shared* shared, std::map<const Shared*, std::uint32_t>& numbers) {
        if (!shared) return 0;
        const auto [entry, isNew] = numbers.try_emplace(shared, std::uint32_t(numbers.size() + 1));
        if (isNew) put(*shared, entry->second);
        return entry->second;
    }

    void put(const JamMap& jams, std::uint32_t number) {
        std::vector<SavedToll> tolls;
        tolls.reserve(jams.tolls.size());
        for (const auto& [cell, toll] : jams.tolls) tolls.push_back({cell, toll});
        sortRange(tolls, {}, &SavedToll::cell);
        tables_->putOne(fmt::format("jams {} grid", number), SavedJamGrid{jams.cellSize, jams.bounds});
        tables_->put(fmt::format("jams {} tolls", number), tolls);
    }

    /// Of the obstacles that are as the scene is written, it lists only those that the geometry lacks.
    void put(const NavGeometry& geometry, std::uint32_t number) {
        const Obstacles& all = geometry.obstacles;
        std::vector<std::uint32_t> lacking;
        std::vector<SavedObstacle> others;
        const auto add = [&](const PlacedObstacle& one) {
            if (!one.blocksRoutes) return;
            others.push_back({one.mesh ? one.mesh->meshKey() : 0,
                              one.carrier ? std::uint32_t(*one.carrier) : PackedOptional<std::uint32_t>(), one.member,
                              std::uint32_t(one.mesh ? SolidShape::Mesh : one.form.shape),
                              one.mesh ? one.mesh->placement() : one.form.frame});
        };
        // An edit since the geometry was made has given the plan other written obstacles.
        std::multimap<std::uint64_t, const PlacedObstacle*> kept;
        for (std::size_t at = 0; at < all.written->obstacles.size(); ++at)
            if (!all.isReplaced(at)) kept.emplace(all.written->obstacles[at].key(), &all.written->obstacles[at]);
        for (const PlacedObstacle& written : world_->plan->writtenObstacles->obstacles) {
            if (const auto same = kept.find(written.key()); same != kept.end())
                kept.erase(same);
            else
                lacking.push_back(std::uint32_t(written.entity));
        }
        for (const auto& [key, obstacle] : kept) add(*obstacle);
        std::ranges::for_each(all.changed.obstacles, add);

        const std::string prefix = fmt::format("geometry {} ", number);
        tables_->put(prefix + "lacks", lacking);
        tables_->put(prefix + "obstacles", others);
        putZones(prefix + "volumes", geometry.volumes);
        putZones(prefix + "blockers", geometry.blockers);
        std::vector<SavedLink> links;
        links.reserve(geometry.links.size());
        for (const auto& [from, to, kind, speed] : geometry.links)
            links.push_back({from, to, std::uint32_t(kind), speed});
        tables_->put(prefix + "links", links);
    }

    void putZones(std::string_view name, std::span<const NavZone> zones) {
        std::vector<SavedZone> saved;
        for (const auto& [form, cost] : zones) saved.push_back({form.frame, std::uint32_t(form.shape), cost});
        tables_->put(name, saved);
    }

    const WorldState* world_;
    TableWriter* tables_;
    std::map<const NavGeometry*, std::uint32_t> geometries_;
    std::map<const JamMap*, std::uint32_t> jams_;
};

class NavigationLoader {
public:
    NavigationLoader(const TableReader& tables, WorldState& world) : tables_(&tables), world_(&world) {}

    void load() {
        const auto saved = tables_->one<SavedNavigation>("navigation");
        world_->navigation = {geometry(saved.geometry), saved.capturedAt, jams(saved.jams),
                              zones("navigation blockers")};
        for (Flock& flock : world_->flocks)
            if (const std::string prefix = navigationPrefixOf(*world_, flock); tables_->rowsOf(prefix + "flock") > 0)
                load(prefix, flock.navigation);
    }

private:
    void load(const std::string& prefix, FlockNavigation& state) {
        const auto saved = tables_->one<SavedFlockNavigation>(prefix + "flock");
        state = {geometry(saved.geometry), saved.adoptedAt, saved.adoptedKey,
                 tables_->list<NavMeasures>(prefix + "sizes")};
        const auto isValid = [](const NavMeasures& size) {
            return size.radius >= smallestWalker && std::min({size.step, size.waist, size.steepest}) >= 0 &&
                   size.top >= size.waist &&
                   (size.fence.shape == NavFence::Shape::None || std::min(size.fence.half.x, size.fence.half.z) > 0);
        };
        if (state.sizes.empty() || !std::ranges::all_of(state.sizes, isValid))
            throw SaveFault::damaged(prefix + "sizes");
        for (const SavedGoalNavigation& goal : tables_->list<SavedGoalNavigation>(prefix + "goals")) {
            const std::string name = fmt::format("{}targets {}", prefix, state.goals.size());
            state.goals.push_back({goal.key, nullptr, goal.plannedAt, goal.lastPlace.unpacked()});
            if (!goal.askers) continue;
            if (goal.speed <= 0 || goal.stopDistance < 0) throw SaveFault::damaged(prefix + "goals");
            Destination destination{{}, goal.stopDistance, goal.speed, *goal.askers, jams(goal.jams)};
            for (const auto& [position, along, reach, isOnPath] : tables_->list<SavedTarget>(name))
                destination.targets.push_back({position, along, std::abs(reach), isOnPath != 0});
            state.goals.back().destination = std::make_shared<const Destination>(std::move(destination));
        }
    }

    std::shared_ptr<const JamMap> jams(std::uint32_t number) {
        std::shared_ptr<const JamMap>& shared = jams_[number];
        if (shared || number == 0) return shared;
        const auto [cellSize, bounds] = tables_->one<SavedJamGrid>(fmt::format("jams {} grid", number));
        JamMap map{cellSize, bounds};
        for (const auto& [cell, toll] : tables_->list<SavedToll>(fmt::format("jams {} tolls", number))) {
            if (cellSize < smallestWalker || toll < 0) throw SaveFault::damaged("a map of queues");
            map.tolls.emplace(cell, float(toll));
        }
        return shared = std::make_shared<const JamMap>(std::move(map));
    }

    std::shared_ptr<const NavGeometry> geometry(std::uint64_t number) {
        std::shared_ptr<const NavGeometry>& shared = geometries_[number];
        if (shared || number == 0) return shared;
        const std::string prefix = fmt::format("geometry {} ", number);
        NavGeometry made{obstacles(prefix), zones(prefix + "volumes"), zones(prefix + "blockers")};
        for (const auto& [from, to, kind, speed] : tables_->list<SavedLink>(prefix + "links")) {
            if (speed && *speed <= 0) throw SaveFault::damaged(prefix + "links");
            made.links.push_back({from, to, LinkKind(kind), speed.unpacked()});
        }
        made.key = geometryKey(made);
        return shared = std::make_shared<const NavGeometry>(std::move(made));
    }

    Obstacles obstacles(const std::string& prefix) const {
        Obstacles all{world_->plan->writtenObstacles};
        std::vector lacking = tables_->list<std::uint32_t>(prefix + "lacks");
        sortRange(lacking);
        for (std::size_t at = 0; at < all.written->obstacles.size(); ++at)
            if (std::ranges::binary_search(lacking, all.written->obstacles[at].entity)) all.replaced.push_back(at);
        for (const SavedObstacle& saved :
             tables_->list<SavedObstacle>(prefix + "obstacles", {world_->parameters.entityCount()})) {
            const auto mesh = std::ranges::find(all.written->meshes, saved.mesh, &CollisionMesh::key);
            const bool isMesh = SolidShape(saved.shape) == SolidShape::Mesh;
            // Its file has changed since, or is gone.
            if (isMesh && mesh == all.written->meshes.end()) continue;
            Obstacle unit;
            unit.shape = SolidShape(saved.shape);
            unit.size = Vec3(2);
            std::optional placed = PlacedObstacle::placed(0, unit, isMesh ? mesh->get() : nullptr, saved.frame);
            if (!placed) continue;
            placed->form.frame = saved.frame;  // With its negative zeros, on which its key depends.
            placed->member = saved.member;
            if (saved.carrier) placed->carrier = *saved.carrier;
            all.changed.obstacles.push_back(*placed);
        }
        all.changed.index();
        return all;
    }

    std::vector<NavZone> zones(std::string_view name) const {
        std::vector<NavZone> loaded;
        for (const auto& [frame, shape, cost] : tables_->list<SavedZone>(name)) {
            if (cost < 1) throw SaveFault::damaged(name);
            loaded.push_back({{SolidShape(shape), frame}, cost});
        }
        return loaded;
    }

    const TableReader* tables_;
    WorldState* world_;
    std::map<std::uint64_t, std::shared_ptr<const NavGeometry>> geometries_;
    std::map<std::uint32_t, std::shared_ptr<const JamMap>> jams_;
};

}  // namespace

void saveNavigation(const WorldState& world, TableWriter& tables) { NavigationSaver(world, tables).save(); }

void loadNavigation(const TableReader& tables, WorldState& world) { NavigationLoader(tables, world).load(); }

}  // namespace covey
