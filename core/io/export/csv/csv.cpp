#include "core/io/export/csv/csv.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

#include "core/io/export/bake/mesh_prototype.h"
#include "core/present/meshes/shape_clips.h"
#include "core/present/seen_particles.h"
#include "core/sim/cloth_state.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

/// Quoted as RFC 4180 asks. What a spreadsheet would take for a formula gets an apostrophe first.
std::string cellOf(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of("\",\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

/// The columns that every table starts with, up to the index.
std::string rowStart(const Frame& frame, double time, EntityIndex entity) {
    return fmt::format("{},{},{},", frame.world().tick(), time, cellOf(frame.entity(entity).id));
}

Vec3 withoutNegativeZero(Vec3 v) { return v + 0.F; }

/// The clip and the phase. Both are empty while it is at rest.
std::string clipCellsOf(const InstanceSet& set, const Instance& member) {
    const auto& [clip, phase, weight] = member.clips[0];
    const std::string_view name = clip ? csvClipName(set, *clip) : std::string_view();
    return !clip || (name.empty() && !set.model) ? "," : fmt::format("{},{}", cellOf(name), phase);
}

void appendAgents(Presenter& presenter, const Frame& frame, double time, const std::vector<bool>& passes,
                  fmt::memory_buffer& out) {
    for (const EntityIndex entity : frame.scene().byId) {
        if (!passes[entity]) continue;
        const std::optional<InstanceSet> set = presenter.membersOf(frame, entity);
        const std::optional<MemberView> members = frame.membersOf(entity);
        if (!set || !members) continue;
        const std::string start = rowStart(frame, time, entity);
        for (const std::uint32_t slot : SlotFinder(members->indexes()).inOrder()) {
            const Instance& member = set->instances[slot];
            if (member.isHidden) continue;
            const Vec3 p = withoutNegativeZero(member.pose.origin);
            const Vec3 v = withoutNegativeZero(member.velocity);
            const glm::vec4 q = members->rotation(slot);
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{},{},{},{},{},{},{},{},{},{}\n", start, member.index,
                           p.x, p.y, p.z, v.x, v.y, v.z, cellOf(members->stateId(slot)), clipCellsOf(*set, member), q.x,
                           q.y, q.z, q.w);
        }
    }
}

void appendEvents(const Frame& frame, double time, const std::vector<bool>& passes, fmt::memory_buffer& out) {
    std::vector<Event> events(frame.world().events().begin(), frame.world().events().end());
    std::erase_if(events, [&](const Event& event) {
        return !passes[event.member.entity] || frame.hides(event.member.entity, event.member.index);
    });
    std::ranges::stable_sort(events, {}, &Event::member);
    for (const auto& [member, position, name, detail, impulse, strength, note, value] : events) {
        std::string amount = impulse ? fmt::format("{}", *impulse) : "";
        if (value) amount = fmt::format("{}", MemberView::roundedValue(*value));
        fmt::format_to(std::back_inserter(out), "{}{},{},{},{}\n", rowStart(frame, time, member.entity), member.index,
                       cellOf(name), cellOf(detail), amount);
    }
}

void appendCounters(const Frame& frame, double time, const std::vector<bool>& passes, fmt::memory_buffer& out) {
    for (const EntityIndex entity : frame.scene().byId) {
        if (!passes[entity]) continue;
        const std::optional<MemberView> members = frame.mindOf(entity);
        if (!members || !frame.entity(entity)->hasMind()) continue;
        const std::string start = rowStart(frame, time, entity);
        std::vector<std::pair<std::string, std::span<const double>>> columns;
        for (const std::string_view name : members->valueNames())
            columns.emplace_back(cellOf(name), members->values(name));
        for (const std::uint32_t slot : SlotFinder(members->indexes()).inOrder()) {
            const std::uint32_t index = members->indexes()[slot];
            if (members->isHidden(slot)) continue;
            for (const auto& [name, values] : columns)
                fmt::format_to(std::back_inserter(out), "{}{},{},{}\n", start, index, name,
                               MemberView::roundedValue(values[slot]));
        }
    }
}

void appendParticles(const Frame& frame, double time, const std::vector<bool>& passes, fmt::memory_buffer& out) {
    for (const EntityIndex entity : frame.scene().byId) {
        if (!passes[entity]) continue;
        if (!frame.entity(entity)->emitter) continue;
        const std::string start = rowStart(frame, time, entity);
        std::vector<SeenParticle> seen = seenParticles(frame, entity);
        // Each round of a loop uses the same numbers.
        if (frame.nextRound()) std::ranges::sort(seen, {}, &SeenParticle::birthNumber);
        for (const auto& [number, position, size, color, rotation, tail, cell, velocity] : seen) {
            const Vec3 p = withoutNegativeZero(position);
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{},{},{},{},{},{},{},{}\n", start, number, p.x, p.y,
                           p.z, size, color.r, color.g, color.b, color.a, rotation + 0.F, cell);
        }
    }
}

void appendCloth(const Frame& frame, double time, const std::vector<bool>& passes, fmt::memory_buffer& out) {
    for (const EntityIndex entity : frame.scene().byId) {
        if (!passes[entity]) continue;
        const ClothState* clothState = frame.clothStateOf(entity);
        if (!clothState) continue;
        const std::string start = rowStart(frame, time, entity);
        for (std::size_t vertex = 0; vertex < clothState->position.size(); ++vertex) {
            const Vec3 p = withoutNegativeZero(frame.vertex(*clothState, vertex));
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{}\n", start, vertex, p.x, p.y, p.z);
        }
    }
}

}  // namespace

std::string_view csvClipName(const InstanceSet& set, std::uint32_t clip) {
    if (set.model) return clipLabel(*set.model, clip);
    return ShapeClips::isResting(set.shape, clip) ? std::string_view() : shapeClip;
}

std::string_view csvHeader(CsvTable table) {
    if (table == CsvTable::Events) return "tick,time,entity,index,event,detail,impulse\n";
    if (table == CsvTable::Counters) return "tick,time,entity,index,name,value\n";
    if (table == CsvTable::Cloth) return "tick,time,entity,index,x,y,z\n";
    return table == CsvTable::Agents ? "tick,time,entity,index,x,y,z,vx,vy,vz,state,clip,phase,qx,qy,qz,qw\n"
                                     : "tick,time,entity,index,x,y,z,size,r,g,b,a,rotation,frame\n";
}

std::string csvRows(CsvTable table, Presenter& presenter, const Frame& frame, double time, const EntityFilter& only) {
    const std::vector<bool> passes = only.passesIn(frame.scene());
    fmt::memory_buffer out;
    if (table == CsvTable::Agents)
        appendAgents(presenter, frame, time, passes, out);
    else if (table == CsvTable::Events)
        appendEvents(frame, time, passes, out);
    else if (table == CsvTable::Counters)
        appendCounters(frame, time, passes, out);
    else if (table == CsvTable::Cloth)
        appendCloth(frame, time, passes, out);
    else
        appendParticles(frame, time, passes, out);
    return fmt::to_string(out);
}

}  // namespace covey
