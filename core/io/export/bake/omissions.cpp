#include "core/io/export/bake/omissions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace covey {

Omissions::Omissions(const Bake& baked) : entities_(baked.entities), passes_(baked.passes) {
    if (baked.isWhole) add(baked.hasGround ? "the sky and the ground" : "the sky");
    addFor("sound, which a .wav holds", &ResolvedEntity::isAudible);
    addFor("states and events, which a .csv holds",
           [](const ResolvedEntity& entity) { return entity->stateMachine.has_value(); });

    addFor("a slingshot's bands", [](const ResolvedEntity& entity) {
        const std::optional<Controller>& controller = entity->controller;
        return controller && controller->mode == ControlMode::Slingshot && entity->hasMembers();
    });
    for (const EntityIndex entity : baked.sheared) add("shear, from a turn under an uneven scale", entity);
    for (const Bake::BakedInstanceSet& instanceSet : baked.instanceSets)
        for (const PosedMesh::Section& section : instanceSet.prototype.posedMesh().sections)
            for (const std::string& loss : instanceSet.look.lossesOf(section.material))
                add(loss, instanceSet.prototype.entity());
}

void Omissions::add(const std::string& what, EntityIndex entity) {
    entryFor(what).insert(entities_[entity].sourceId());
}

void Omissions::addFor(const std::string& what, const std::function<bool(const ResolvedEntity&)>& has) {
    for (EntityIndex entity = 0; entity < entities_.size(); ++entity)
        if (passes_[entity] && has(entities_[entity])) add(what, entity);
}

std::set<std::string_view>& Omissions::entryFor(const std::string& what) {
    for (auto& [known, ids] : entries_)
        if (known == what) return ids;
    return entries_.emplace_back(what, std::set<std::string_view>()).second;
}

std::vector<std::string> Omissions::list() const {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> lines;
    for (const auto& [what, ids] : entries_) {
        std::vector<std::string_view> named(ids.begin(), ids.end());
        named.resize(std::min(named.size(), mostNamed));
        const std::string more = ids.size() > mostNamed ? fmt::format(" and {} more", ids.size() - mostNamed) : "";
        lines.push_back(ids.empty() ? what : fmt::format("{} ({}{})", what, fmt::join(named, ", "), more));
    }
    return lines;
}

bool isScenery(const ResolvedEntity& entity) {
    const std::optional<Obstacle>& obstacle = entity->obstacle;
    return !entity.attachment.carrier && (entity->appearance || (obstacle && obstacle->visible));
}

std::vector<std::string> leftOutOfCsv(const ResolvedScene& scene, const EntityFilter& only, CsvTable table) {
    Omissions omissions(scene, only);
    omissions.add("meshes, cameras and lights, which a .glb or a .usda holds");
    if (table != CsvTable::Agents)
        omissions.addFor("motion, which the agents table holds",
                         [](const ResolvedEntity& entity) { return entity->hasMembers(); });
    if (table != CsvTable::Events)
        omissions.addFor("events, which have their own table",
                         [](const ResolvedEntity& entity) { return entity->stateMachine.has_value(); });
    if (table != CsvTable::Counters)
        omissions.addFor("counters and facts, which have their own table", [](const ResolvedEntity& entity) {
            const std::optional<StateMachine>& machine = entity->stateMachine;
            return entity->rules || (machine && !machine->counters.empty());
        });
    if (table != CsvTable::Particles)
        omissions.addFor("particles, which have their own table",
                         [](const ResolvedEntity& entity) { return entity->emitter.has_value(); });
    if (table != CsvTable::Cloth)
        omissions.addFor("cloth, which has its own table",
                         [](const ResolvedEntity& entity) { return entity->cloth.has_value(); });
    omissions.addFor("sound, which a .wav holds", &ResolvedEntity::isAudible);
    return omissions.list();
}

}  // namespace covey
