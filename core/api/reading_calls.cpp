// The calls that copy a world's state into the caller's structs.

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "core/api/lists.h"
#include "core/present/appearance.h"
#include "core/present/seen_particles.h"
#include "core/schema/fields/descriptor_builder.h"
#include "core/schema/json/json_writer.h"
#include "core/sim/cloth_state.h"
#include "core/sim/frame.h"
#include "core/sim/slot_finder.h"

using namespace covey;

namespace {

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
    copyMatrix(frame.placeOf(index), item.transform);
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
    return reading(world, [&](const HostedRun& /*run*/) {
        required(text, "text");
        std::string lines;
        for (const Problem& problem : world->run.warnings()) lines += (lines.empty() ? "" : "\n") + problem.text();
        world->warnings = std::move(lines);
        *text = world->warnings.c_str();
    });
}

covey_status covey_get_handle(covey_world* world, const char* text, covey_handle* handle) {
    return reading(
        world, [&](const HostedRun& /*run*/) { *required(handle, "handle") = world->keep(required(text, "text")); });
}

covey_status covey_get_field(covey_world* world, const char* path, const char** json) {
    return reading(world, [&](const HostedRun& run) {
        required(json, "json");
        world->field = writeJsonLine(run.valueOfField(required(path, "path")));
        *json = world->field.c_str();
    });
}

covey_status covey_get_number(covey_world* world, const char* path, double* value) {
    return reading(world, [&](const HostedRun& run) {
        const Value field = run.valueOfField(required(path, "path"));
        if (!field.isNumber() && !field.isBool())
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("{}: it is {:.80}, and not a number", path, writeJsonLine(field)));
        *required(value, "value") = field.isBool() ? double(field.flag()) : field.number();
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
            const Event::Note note = one.note.value_or(Event::Note{});
            return covey_event{world->keep(one.name),
                               world->keep(one.detail),
                               world->keep(events.scene->entities[one.member.entity].id),
                               one.member.index,
                               {one.position.x, one.position.y, one.position.z},
                               one.impulse.value_or(0),
                               0,
                               one.value.value_or(0),
                               one.value.has_value(),
                               one.strength.value_or(0),
                               note.key,
                               note.velocity,
                               note.seconds};
        });
    });
}
