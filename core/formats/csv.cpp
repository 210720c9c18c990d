#include "core/formats/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/formats/take/role.h"
#include "core/playback/model_look.h"
#include "core/playback/seen_particles.h"
#include "core/playback/shape_look.h"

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
    return fmt::format("{},{},{},", frame.world().tick, time, cellOf(frame.plan().entity(entity).id));
}

Vec3 withoutNegativeZero(Vec3 v) { return v + 0.F; }

/// Gives the clip and the phase of the member in a slot. Both are empty while it is at rest.
std::function<std::string(std::size_t)> beatCellsOf(const Frame& frame, std::size_t flock) {
    const EntityIndex index = frame.plan().flocks[flock].entity;
    const ResolvedEntity& entity = frame.plan().entity(index);
    if (const std::optional<ModelLook> model = ModelLook::ofAppearance(entity))
        return [figure = model->figure, beats = Beats(frame, index, *model->figure)](std::size_t slot) {
            const auto [clip, phase] = beats.of(slot).now;
            return clip ? fmt::format("{},{}", cellOf(clipLabel(*figure, *clip)), phase) : ",";
        };
    const Shape shape = entity->appearance.value_or(Appearance{}).shape;
    if (shape == Shape::None || meshOf(shape).beatsPerSecond == 0) return [](std::size_t /*slot*/) { return ","; };
    return [beats = ShapeBeats(frame, index, shape, flock)](std::size_t slot) {
        const ShapeBeats::Swing swing = beats.of(slot);
        return swing.effort > 0 ? fmt::format("{},{}", shapeClip, swing.phase) : ",";
    };
}

void appendAgents(const Frame& frame, double time, fmt::memory_buffer& out) {
    for (std::size_t at = 0; at < frame.plan().flocks.size(); ++at) {
        const Flock& flock = frame.world().flocks[at];
        const std::string start = rowStart(frame, time, frame.plan().flocks[at].entity);
        const auto beatCells = beatCellsOf(frame, at);
        for (const std::uint32_t slot : SlotFinder(flock).inOrder()) {
            if (frame.hidesMember(frame.plan().flocks[at].entity, flock.index[slot])) continue;
            const Vec3 p = withoutNegativeZero(frame.member(flock, slot).origin);
            const Vec3 v = withoutNegativeZero(frame.velocity(flock, slot));
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{},{},{},{},{},{}\n", start, flock.index[slot], p.x,
                           p.y, p.z, v.x, v.y, v.z, cellOf(frame.plan().flocks[at].stateIdOf(flock.now, slot)),
                           beatCells(slot));
        }
    }
}

void appendEvents(const Frame& frame, double time, fmt::memory_buffer& out) {
    std::vector<Event> events = frame.world().events;
    std::erase_if(events,
                  [&](const Event& event) { return frame.hidesMember(event.member.entity, event.member.index); });
    std::ranges::stable_sort(events, {}, &Event::member);
    for (const auto& [member, position, name, detail, impulse, strength, note] : events)
        fmt::format_to(std::back_inserter(out), "{}{},{},{},{}\n", rowStart(frame, time, member.entity), member.index,
                       cellOf(name), cellOf(detail), impulse ? fmt::format("{}", *impulse) : "");
}

void appendParticles(const Frame& frame, double time, fmt::memory_buffer& out) {
    std::vector<SeenParticle> particles;
    for (std::size_t emitter = 0; emitter < frame.plan().emitters.size(); ++emitter) {
        const std::string start = rowStart(frame, time, frame.plan().emitters[emitter].entity);
        particles.clear();
        seeParticles(frame, emitter, particles);
        for (const auto& [number, position, size, color, rotation, tail, cell, velocity] : particles) {
            const Vec3 p = withoutNegativeZero(position);
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{},{},{},{},{},{},{},{}\n", start, number, p.x, p.y,
                           p.z, size, color.r, color.g, color.b, color.a, rotation + 0.F, cell);
        }
    }
}

void appendCloth(const Frame& frame, double time, fmt::memory_buffer& out) {
    for (const ClothPlan& cloth : frame.plan().cloths) {
        const std::string start = rowStart(frame, time, cloth.entity);
        const Drape* drape = frame.drapeOf(cloth.entity);
        for (std::size_t vertex = 0; drape && vertex < drape->position.size(); ++vertex) {
            const Vec3 p = withoutNegativeZero(frame.vertex(*drape, vertex));
            fmt::format_to(std::back_inserter(out), "{}{},{},{},{}\n", start, vertex, p.x, p.y, p.z);
        }
    }
}

}  // namespace

std::string_view csvHeader(CsvTable table) {
    if (table == CsvTable::Events) return "tick,time,entity,index,event,detail,impulse\n";
    if (table == CsvTable::Cloth) return "tick,time,entity,index,x,y,z\n";
    return table == CsvTable::Agents ? "tick,time,entity,index,x,y,z,vx,vy,vz,state,clip,phase\n"
                                     : "tick,time,entity,index,x,y,z,size,r,g,b,a,rotation,frame\n";
}

std::string csvRows(CsvTable table, const Frame& frame, double time) {
    fmt::memory_buffer out;
    if (table == CsvTable::Agents)
        appendAgents(frame, time, out);
    else if (table == CsvTable::Events)
        appendEvents(frame, time, out);
    else if (table == CsvTable::Cloth)
        appendCloth(frame, time, out);
    else
        appendParticles(frame, time, out);
    return fmt::to_string(out);
}

}  // namespace covey
