// The calls that copy a world's state into the caller's structs.

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/api/boundary.h"
#include "core/present/appearance.h"
#include "core/present/seen_particles.h"
#include "core/schema/fields/descriptor_builder.h"
#include "core/sim/cloth_state.h"
#include "core/sim/frame.h"
#include "core/sim/slot_finder.h"

using namespace covey;

namespace {

/// The caller's struct may be from an older or a newer header.
template <class Item>
void copyOut(const Item& item, void* to, std::size_t size) {
    std::memcpy(to, &item, std::min(size, sizeof item));
    if (size > sizeof item) std::memset(static_cast<std::byte*>(to) + sizeof item, 0, size - sizeof item);
}

void requireSize(std::size_t size) {
    if (size == 0) throw CallError(COVEY_ERROR_ARGUMENT, "size: expected the size of the struct, but found 0");
}

/// The caller's array.
template <class Item>
class ListOut {
public:
    ListOut(Item* items, std::size_t size, std::size_t capacity, std::size_t* count)
        : items_(capacity > 0 ? required(items, "items") : items),
          size_(size),
          capacity_(capacity),
          count_(required(count, "count")) {
        if (capacity > 0) requireSize(size);
    }

    /// `make` gives the item at a position, and is asked only for those that fit.
    template <class Make>
    void fill(std::size_t count, const Make& make) const {
        for (std::size_t at = 0; at < std::min(count, capacity_); ++at)
            copyOut<Item>(make(at), static_cast<std::byte*>(items_) + at * size_, size_);
        *count_ = count;
    }
    void fillWithNone() const { *count_ = 0; }

private:
    void* items_;
    std::size_t size_;
    std::size_t capacity_;
    std::size_t* count_;
};

Frame frameAt(const HostedRun& run, float blend) {
    if (std::isnan(blend) || blend < 0 || blend > 1)
        throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("blend: expected 0 to 1, but found {}", blend));
    return Frame(run.world(), blend);
}

covey_entity describeEntity(covey_world& world, const Frame& frame, EntityIndex index) {
    const ResolvedEntity& entity = frame.entity(index);
    const std::optional<MemberView> flock = frame.membersOf(index);
    covey_entity item{world.keep(entity.id), world.keep(entity.label)};
    if (flock) {
        item.flags |= COVEY_HAS_MEMBERS;
        item.members = std::uint32_t(flock->count());
        if (entity->controller) item.flags |= COVEY_HAS_CONTROLLER;
    }
    if (entity->emitter) item.flags |= COVEY_HAS_EMITTER;
    if (const std::optional<Cloth>& cloth = entity->cloth) {
        item.flags |= COVEY_HAS_CLOTH;
        item.cloth_columns = std::uint32_t(cloth->columns);
        item.cloth_rows = std::uint32_t(cloth->rows);
    }
    const auto [x, y, z, origin] = frame.placeOf(index);
    const glm::mat4 matrix(glm::mat4x3(x, y, z, origin));
    std::copy_n(glm::value_ptr(matrix), std::size(item.transform), item.transform);
    return item;
}

void listMembers(covey_world& world, const Frame& frame, const MemberView& members, const ListOut<covey_member>& list) {
    const ResolvedEntity& entity = frame.entity(members.entity());
    const MemberAppearance looks(members.entity(), members);
    const Color usual = entity->appearance.value_or(Appearance{}).color;
    const float radius = entity->agent.value_or(Agent{}).radius;
    const std::vector<std::uint32_t> slots = SlotFinder(members.indexes()).inOrder();
    std::vector<const char*> states;
    list.fill(slots.size(), [&](std::size_t at) {
        const std::size_t slot = slots[at];
        const MemberView::StateEntry entry = members.state(slot).value_or(MemberView::StateEntry{});
        states.resize(std::max(states.size(), entry.state + 1));
        const char*& state = states[entry.state];
        if (!state) state = world.keep(entry.id);
        const auto [x, y, z, p] = members.pose(slot);
        const glm::quat q = glm::quat_cast(glm::mat3(x, y, z));
        const Vec3 v = members.velocity(slot);
        const Color color = looks.color(slot, usual);
        return covey_member{state,
                            members.indexes()[slot],
                            looks.isShown(slot),
                            {p.x, p.y, p.z},
                            {q.x, q.y, q.z, q.w},
                            {v.x, v.y, v.z},
                            {color.r, color.g, color.b, color.a},
                            radius * members.size(slot),
                            members.size(slot)};
    });
}

}  // namespace

covey_status covey_get_clock(covey_world* world, covey_clock* clock, size_t size) {
    return reading(world, [&](const HostedRun& run) {
        requireSize(size);
        const Settings& settings = run.world().scene().settings;
        copyOut(covey_clock{run.world().tick(), settings.lastTick(), settings.tickRate}, required(clock, "clock"),
                size);
    });
}

covey_status covey_get_hash(covey_world* world, uint64_t* hash) {
    return reading(
        world, [&](const HostedRun& run) { *required(hash, "hash") = std::stoull(run.world().hash(), nullptr, 16); });
}

covey_status covey_get_warnings(covey_world* world, const char** text) {
    return reading(world, [&](const HostedRun& run) {
        required(text, "text");
        std::string lines;
        for (const Problems& problems : {world->run.warnings(), run.world().problems()})
            for (const Problem& problem : problems) lines += (lines.empty() ? "" : "\n") + problem.text();
        world->warnings = std::move(lines);
        *text = world->warnings.c_str();
    });
}

covey_status covey_read_entities(covey_world* world, float blend, covey_entity* items, size_t size, size_t capacity,
                                 size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const Frame frame = frameAt(run, blend);
        ListOut(items, size, capacity, count).fill(frame.scene().entities.size(), [&](std::size_t at) {
            return describeEntity(*world, frame, frame.scene().byId[at]);
        });
    });
}

covey_status covey_read_members(covey_world* world, const char* entity, float blend, covey_member* items, size_t size,
                                size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut list(items, size, capacity, count);
        const Frame frame = frameAt(run, blend);
        const std::optional<EntityIndex> index = run.find(required(entity, "entity"));
        if (const std::optional<MemberView> members = index ? frame.membersOf(*index) : std::nullopt)
            listMembers(*world, frame, *members, list);
        else
            list.fillWithNone();
    });
}

covey_status covey_read_particles(covey_world* world, const char* entity, float blend, covey_particle* items,
                                  size_t size, size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut list(items, size, capacity, count);
        const Frame frame = frameAt(run, blend);
        const std::optional<EntityIndex> index = run.find(required(entity, "entity"));
        const std::vector<SeenParticle> seen = index ? seenParticles(frame, *index) : std::vector<SeenParticle>();
        list.fill(seen.size(), [&](std::size_t at) {
            const SeenParticle& one = seen[at];
            return covey_particle{one.birthNumber,
                                  {one.position.x, one.position.y, one.position.z},
                                  {one.tail.x, one.tail.y, one.tail.z},
                                  {one.color.r, one.color.g, one.color.b, one.color.a},
                                  one.size,
                                  one.rotation,
                                  std::uint32_t(one.frame)};
        });
    });
}

covey_status covey_read_cloth(covey_world* world, const char* entity, float blend, covey_vertex* items, size_t size,
                              size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut list(items, size, capacity, count);
        const Frame frame = frameAt(run, blend);
        const std::optional<EntityIndex> index = run.find(required(entity, "entity"));
        const ClothState* clothState = index ? frame.clothStateOf(*index) : nullptr;
        list.fill(clothState ? clothState->position.size() : 0, [&](std::size_t at) {
            const Vec3 p = frame.vertex(*clothState, at);
            const Vec3 n = clothState->normal[at];
            return covey_vertex{{p.x, p.y, p.z}, {n.x, n.y, n.z}};
        });
    });
}

covey_status covey_read_properties(covey_world* world, const char* entity, covey_property* items, size_t size,
                                   size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut list(items, size, capacity, count);
        const std::vector<Property> values = run.propertiesOf(required(entity, "entity"));
        list.fill(values.size(), [&](std::size_t at) {
            const Property& one = values[at];
            return covey_property{world->keep(one.id), world->keep(one.help), one.value, one.min, one.max};
        });
    });
}

covey_status covey_read_events(covey_world* world, covey_event* items, size_t size, size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const HostedRun::Events& events = run.events();
        ListOut(items, size, capacity, count).fill(events.list.size(), [&](std::size_t at) {
            const Event& one = events.list[at];
            return covey_event{world->keep(one.name),
                               world->keep(one.detail),
                               world->keep(events.scene->entities[one.member.entity].id),
                               one.member.index,
                               {one.position.x, one.position.y, one.position.z},
                               one.impulse.value_or(0)};
        });
    });
}
