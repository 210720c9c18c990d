#include "core/sim/takes/replay.h"

#include "core/base/math/rotation.h"
#include "core/sim/particles/emission.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

/// Writes rows into the columns of `members`, which must keep their size meanwhile.
class RowWriter {
public:
    RowWriter(const Flock& flock, Members& members)
        : flock_(&flock),
          members_(&members),
          positions_(members[Members::Position]),
          velocities_(members[Members::Velocity]),
          headings_(members[Members::Heading]),
          ups_(members[Members::Up]),
          replayed_(members[known(flock.plan->replay).column]) {}

    void write(std::size_t slot, const MemberRow& row) const {
        positions_.set(slot, row.position);
        velocities_.set(slot, row.velocity);
        headings_.set(slot, frontOfRotation(row.rotation));
        ups_.set(slot, upOfRotation(row.rotation));
        replayed_[slot] = {row.rotation,    row.phase,       row.state, row.flags, {row.clip, row.secondClip},
                           row.secondPhase, row.secondWeight};
        const FlockPlan::Columns& columns = flock_->plan->columns;
        if (columns.footing)
            (*members_)[*columns.footing][slot] = row.position.y - flock_->parameters.radiusOf(row.index);
        if (columns.perch)
            (*members_)[*columns.perch][slot] = {
                (row.flags & MemberRow::Perched) != 0 ? Perch::Move::Sit : Perch::Move::None, row.position,
                known(flock_->plan->replay).perchGoal};
    }

private:
    const Flock* flock_;
    Members* members_;
    Vectors<float> positions_;
    Vectors<float> velocities_;
    Vectors<float> headings_;
    Vectors<float> ups_;
    std::span<Replayed> replayed_;
};

void startMind(const WorldState& world, const Flock& flock, const MemberRow& row, Members& members, std::size_t slot) {
    const FlockPlan& plan = *flock.plan;
    if (!plan.mind.counters.empty())
        plan.mind.startCounters(known(world.entity(plan.entity)->stateMachine).counters, row.index, members, slot);
    if (plan.machine) members[plan.machine->column][slot].state = known(plan.replay).stateOf(row);
}

/// False, and the fault is noted, if they cannot be read.
bool readTake(Flock& flock, std::int64_t tick, std::vector<MemberRow>& rows) {
    const ReplayPlan& replay = known(flock.plan->replay);
    std::optional<Problem> fault = replay.take ? replay.take->read(tick, rows) : replay.fault;
    if (!fault) return true;
    rows.clear();
    if (!flock.takeFault) flock.takeFault = std::move(fault);
    return false;
}

bool areTheMembers(const Flock& flock, std::span<const MemberRow> rows) {
    return std::ranges::equal(flock.index, rows, {}, {}, &MemberRow::index);
}

void listMembers(Flock& flock, std::span<const MemberRow> rows) {
    flock.index.resize(rows.size());
    std::ranges::transform(rows, flock.index.begin(), &MemberRow::index);
    flock.leaderSlot = 0;
    flock.born = rows.empty() ? 0 : rows.back().index + 1;
}

/// For a flock that has no members.
void startMembers(const WorldState& world, Flock& flock, std::span<const MemberRow> rows) {
    flock.now.resize(rows.size());
    flock.now.resetAllAttributes();
    const RowWriter writer(flock, flock.now);
    for (std::size_t slot = 0; slot < rows.size(); ++slot) writer.write(slot, rows[slot]);
    for (std::size_t slot = 0; world.entity(flock.plan->entity)->hasMind() && slot < rows.size(); ++slot)
        startMind(world, flock, rows[slot], flock.now, slot);
    flock.before = flock.now;
    flock.jumped.assign(rows.size(), 1);
    listMembers(flock, rows);
}

/// Makes the rows the flock's members. `born(row)` is called for each that is new.
template <class Born>
void changeMembers(WorldState& world, Flock& flock, std::span<const MemberRow> rows, const Born& born) {
    const SlotFinder slots(flock.index);
    Members now(&flock.plan->attributes);
    now.resize(rows.size());
    Members before = now;
    std::vector<std::uint8_t> jumped(rows.size(), 1);
    for (std::size_t slot = 0; slot < rows.size(); ++slot) {
        if (const std::optional<std::size_t> was = slots.find(rows[slot].index)) {
            now.copyMember(slot, flock.now, *was);
            before.copyMember(slot, flock.before, *was);
            jumped[slot] = flock.jumped[*was];
            RowWriter(flock, now).write(slot, rows[slot]);
        } else {
            startFromRow(world, flock, rows[slot], now, slot);
            before.copyMember(slot, now, slot);
            born(rows[slot]);
        }
    }
    flock.vacantPlace = flock.leaderIn(flock.now);
    flock.now = std::move(now);
    flock.before = std::move(before);
    flock.jumped = std::move(jumped);
    listMembers(flock, rows);
}

/// At the world's tick. One who is new has had the same since the start of that.
void loadDriftOf(const WorldState& world, Flock& flock) {
    const std::optional<Column<Vec3>> column = flock.plan->columns.drift;
    loadDrift(flock, world.tick, flock.index, flock.now);
    for (std::size_t slot = 0; column && slot < flock.count(); ++slot)
        if (flock.jumped[slot] != 0 && flock.before[*column][slot] == Vec3(0))
            flock.before[*column][slot] = flock.now[*column][slot];
}

/// The rows of those who are in the flock, by slot. One who has none is leaving, and goes on as it was.
void matchRows(const Flock& flock, std::span<const MemberRow> rows, float dt, std::vector<MemberRow>& matched) {
    matched.clear();
    auto row = rows.begin();
    for (std::size_t slot = 0; slot < flock.count(); ++slot) {
        while (row != rows.end() && row->index < flock.index[slot]) ++row;
        if (row != rows.end() && row->index == flock.index[slot]) {
            matched.push_back(*row);
            continue;
        }
        const Vec3 velocity = flock.now[Members::Velocity][slot];
        matched.push_back({.index = flock.index[slot],
                           .position = flock.now[Members::Position][slot] + velocity * dt,
                           .velocity = velocity,
                           .rotation = quaternionOf(flock.poseIn(flock.now, slot)),
                           .state = flock.now[known(flock.plan->replay).column][slot].state});
    }
}

}  // namespace

void ReplayedLocomotion::move(const Batch& batch) const {
    const RowWriter writer(*batch.flock, batch.flock->now);
    for (std::size_t slot = batch.first; slot < batch.first + batch.count; ++slot) {
        writer.write(slot, batch.rows[slot]);
        batch.flock->jumped[slot] = std::uint8_t((batch.rows[slot].flags & MemberRow::Jumped) != 0);
    }
}

void startFromRow(const WorldState& world, const Flock& flock, const MemberRow& row, Members& members,
                  std::size_t slot) {
    members.resetAttributes(slot);
    RowWriter(flock, members).write(slot, row);
    startMind(world, flock, row, members, slot);
}

void loadDrift(const Flock& flock, std::int64_t tick, std::span<const std::uint32_t> indexes, Members& members) {
    const std::optional<Column<Vec3>> column = flock.plan->columns.drift;
    std::vector<DriftRow> rows;
    // Reading the members has reported any fault.
    if (!column || known(flock.plan->replay).take->readDrifts(tick, rows)) return;
    auto row = rows.begin();
    for (std::size_t slot = 0; slot < indexes.size(); ++slot) {
        while (row != rows.end() && row->index < indexes[slot]) ++row;
        members[*column][slot] = row != rows.end() && row->index == indexes[slot] ? row->drift : Vec3(0);
    }
}

void Replay::load(WorldState& world, Flock& flock) {
    flocks_.resize(world.flocks.size());
    std::vector<MemberRow>& rows = flocks_[std::size_t(&flock - world.flocks.data())].read;
    readTake(flock, world.tick, rows);
    if (flock.count() == 0)
        startMembers(world, flock, rows);
    else
        changeMembers(world, flock, rows, [](const MemberRow& /*born*/) {});
    loadDriftOf(world, flock);
    flock.isUnread = false;
}

void Replay::loadUnread(WorldState& world) {
    for (Flock& flock : world.flocks)
        if (flock.isUnread) load(world, flock);
}

void Replay::prepare(WorldState& world, bool isSeen) {
    flocks_.resize(world.flocks.size());
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        Flock& flock = world.flocks[at];
        Rows& rows = flocks_[at];
        rows.bySlot = nullptr;
        if (!flock.plan->replay) continue;
        if (!isSeen && !known(flock.plan->replay).isWatched) {
            flock.forgetMembers();
            continue;
        }
        if (flock.isUnread) load(world, flock);
        readTake(flock, world.tick + 1, rows.read);
        const bool isSame = areTheMembers(flock, rows.read);
        if (!isSame) matchRows(flock, rows.read, world.plan->dt, rows.matched);
        rows.bySlot = isSame ? rows.read.data() : rows.matched.data();
    }
}

void Replay::finish(WorldState& world) {
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        Flock& flock = world.flocks[at];
        if (!flock.plan->isReplayed() || flock.isUnread) continue;
        if (!areTheMembers(flock, flocks_[at].read)) {
            changeMembers(world, flock, flocks_[at].read, [&](const MemberRow& row) {
                world.events.push_back({{std::uint32_t(flock.plan->entity), row.index}, row.position, "spawn"});
            });
            for (std::size_t emitter = 0; emitter < world.plan->emitters.size(); ++emitter)
                if (world.plan->emitters[emitter].flock == at) dropOrphans(world, emitter);
        }
        loadDriftOf(world, flock);
    }
}

}  // namespace covey
