#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/sim/saving/saved_world.h"

namespace covey {
namespace {

/// What a Flock has one of.
struct SavedFlock {
    std::int64_t startTick = 0;
    std::uint32_t born = 0;
    std::uint32_t pastTicks = 0;
    AffineTransform vacantPlace;
    Vec3 move{0};
    PackedOptional<Vec3> pointer;
    std::uint32_t hasRemainders = 0;
    std::uint32_t ticksInOrder = 0;
    std::uint32_t padding = 0;

    void listParts(auto& part) {
        part("startTick", startTick);
        part("born", born);
        part("pastTicks", pastTicks, 1U << 20U);
        part("vacantPlace", vacantPlace);
        part("move", move);
        part("pointer", pointer);
        part("hasRemainders", hasRemainders);
        part("ticksInOrder", ticksInOrder, Flock::mostTicksInOrder);
        part("padding", padding);
    }
};

struct SavedAbsence {
    std::int64_t backAt = 0;
    std::uint32_t index = 0;
    std::uint32_t isAnywhere = 0;
    Vec3 home{0};
    std::uint32_t padding = 0;

    void listParts(auto& part) {
        part("backAt", backAt);
        part("index", index);
        part("isAnywhere", isAnywhere);
        part("home", home);
        part("padding", padding);
    }
};

constexpr std::array motionTables{std::pair{"position", Members::Position}, std::pair{"velocity", Members::Velocity},
                                  std::pair{"heading", Members::Heading}, std::pair{"up", Members::Up},
                                  std::pair{"remainder", Members::Remainder}};

void saveMembers(const Members& members, const AttributeLayout& layout, const std::string& prefix,
                 TableWriter& tables) {
    std::vector<Vec3> vectors(members.count());
    for (const auto& [name, quantity] : motionTables) {
        if (quantity >= members.columns()) continue;
        for (std::size_t slot = 0; slot < vectors.size(); ++slot) vectors[slot] = members[quantity][slot];
        tables.put(prefix + name, vectors);
    }
    for (const Attribute& attribute : layout.all())
        tables.put(prefix + "has " + attribute.key, *attribute.layout, members.bytesOf(attribute));
}

/// An attribute that was not saved has its initial value.
Members loadMembers(const TableReader& tables, const std::string& prefix, const AttributeLayout& layout,
                    std::size_t count, DomainSizes sizes) {
    if (tables.rowsOf(prefix + "position") != count) throw SaveFault::damaged(prefix + "position");
    Members members(&layout);
    members.resize(count);
    if (tables.rowsOf(prefix + "remainder") > 0) members.addRemainders();
    for (const auto& [name, quantity] : motionTables) {
        if (quantity >= members.columns()) continue;
        const std::vector<Vec3> vectors = tables.list<Vec3>(prefix + name);
        if (vectors.size() != count) throw SaveFault::damaged(prefix + name);
        for (std::size_t slot = 0; slot < count; ++slot) members[quantity].set(slot, vectors[slot]);
    }
    members.resetAllAttributes();
    for (const Attribute& attribute : layout.all())
        tables.read(prefix + "has " + attribute.key, *attribute.layout, members.bytesOf(attribute), sizes);
    return members;
}

std::vector<MemberOverride> loadOverrides(const TableReader& tables, std::string_view name) {
    std::vector overrides = tables.list<MemberOverride>(name);
    if (!std::ranges::is_sorted(overrides, {}, &MemberOverride::index)) throw SaveFault::damaged(name);
    return overrides;
}

/// Whether it has as many members as its kind can, and each has an index of its own that has been given out.
bool hasValidIndexes(const Flock& flock) {
    std::vector<std::uint32_t> all = flock.index;
    for (const Flock::Absent& absent : flock.absent) all.push_back(absent.index);
    sortRange(all);
    return flock.jumped.size() == flock.count() && (flock.plan->hasBodies || flock.count() == 1) &&
           (!flock.plan->isKeyframed || all.size() <= 1) && std::ranges::adjacent_find(all) == all.end() &&
           (all.empty() || all.back() < flock.born || flock.plan->isReplayed());
}

}  // namespace

void saveFlock(const Flock& flock, const std::string& prefix, TableWriter& tables) {
    tables.putOne(prefix + "flock", SavedFlock{flock.startTick, flock.born, std::uint32_t(flock.past.size()),
                                               flock.count() == 0 ? flock.vacantPlace : AffineTransform(), flock.move,
                                               flock.pointer, flock.now.hasRemainders(), flock.ticksInOrder});
    tables.put(prefix + "index", flock.index);
    tables.put(prefix + "jumped", flock.jumped);
    tables.put(prefix + "kept neighbors", flock.keptNeighbors);
    saveMembers(flock.now, flock.plan->attributes, prefix + "now ", tables);
    saveMembers(flock.before, flock.plan->attributes, prefix + "before ", tables);
    std::vector<SavedAbsence> absences;
    absences.reserve(flock.absent.size());
    for (const auto& [backAt, index, isAnywhere, home] : flock.absent)
        absences.push_back({backAt, index, isAnywhere, home});
    tables.put(prefix + "absent", absences);
    tables.put(prefix + "held", flock.held);
    tables.put(prefix + "pressed", flock.pressed);
    tables.put(prefix + "state orders", flock.stateOrders);
    tables.put(prefix + "held facts", flock.heldFacts);
    for (std::size_t at = 0; at < flock.past.size(); ++at) {
        const std::string ofTick = fmt::format("{}past {} ", prefix, at);
        tables.put(ofTick + "index", flock.past[at]->index);
        tables.put(ofTick + "jumped", flock.past[at]->jumped);
        saveMembers(flock.past[at]->members, flock.plan->attributes, ofTick, tables);
    }
}

void loadFlock(const TableReader& tables, const std::string& prefix, const Plan& plan, Flock& flock) {
    const AttributeLayout& layout = flock.plan->attributes;
    const DomainSizes sizes{plan.scene().entities.size(), flock.plan->machine ? flock.plan->machine->states.size() : 0};
    const auto saved = tables.one<SavedFlock>(prefix + "flock");
    flock.startTick = saved.startTick;
    flock.born = saved.born;
    flock.ticksInOrder = saved.ticksInOrder;
    flock.vacantPlace = saved.vacantPlace;
    flock.move = saved.move;
    flock.pointer = saved.pointer.unpacked();
    flock.index = tables.list<std::uint32_t>(prefix + "index");
    flock.jumped = tables.list<std::uint8_t>(prefix + "jumped");
    flock.leaderSlot = std::size_t(std::ranges::min_element(flock.index) - flock.index.begin());
    for (const SavedAbsence& absence : tables.list<SavedAbsence>(prefix + "absent"))
        flock.absent.push_back({absence.backAt, absence.index, absence.isAnywhere != 0, absence.home});
    if (!hasValidIndexes(flock)) throw SaveFault::damaged(prefix + "index");
    flock.keptNeighbors = tables.list<std::uint32_t>(prefix + "kept neighbors");
    if (std::ranges::any_of(flock.keptNeighbors,
                            [&](std::uint32_t slot) { return slot >= flock.count() && slot != Flock::noNeighbor; }))
        throw SaveFault::damaged(prefix + "kept neighbors");

    flock.now = loadMembers(tables, prefix + "now ", layout, flock.count(), sizes);
    flock.before = loadMembers(tables, prefix + "before ", layout, flock.count(), sizes);
    if (saved.hasRemainders != 0 || flock.now.hasRemainders() || flock.before.hasRemainders()) {
        flock.now.addRemainders();
        flock.before.addRemainders();
    }
    flock.held = tables.list<std::uint64_t>(prefix + "held");
    flock.pressed = tables.list<std::uint64_t>(prefix + "pressed");
    flock.stateOrders = loadOverrides(tables, prefix + "state orders");
    flock.heldFacts = loadOverrides(tables, prefix + "held facts");
    // Ticks without members take no room in the file, so only the scene bounds their number.
    const auto needed = std::size_t(plan.pastTicksOf(plan.scene().entities[flock.plan->entity]));
    for (std::size_t at = saved.pastTicks - std::min<std::size_t>(saved.pastTicks, needed); at < saved.pastTicks;
         ++at) {
        const std::string ofTick = fmt::format("{}past {} ", prefix, at);
        std::vector index = tables.list<std::uint32_t>(ofTick + "index");
        std::vector jumped = tables.list<std::uint8_t>(ofTick + "jumped");
        if (jumped.size() != index.size() || !std::ranges::is_sorted(index)) throw SaveFault::damaged(ofTick + "index");
        Members members = loadMembers(tables, ofTick, layout, index.size(), sizes);
        flock.past.push_back(
            std::make_shared<const PastMembers>(PastMembers{std::move(index), std::move(jumped), std::move(members)}));
    }
}

}  // namespace covey
