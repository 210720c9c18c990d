#include "core/sim/takes/layering.h"

#include <set>

#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/sim/slot_finder.h"
#include "core/sim/takes/replay.h"

namespace covey {
namespace {

std::span<const Layer> layersOf(const WorldState& world, const Flock& flock) {
    const std::optional<Layers>& layers = world.entity(flock.plan->entity)->layers;
    return layers && flock.plan->hasBodies ? layers->layers : std::span<const Layer>();
}

/// Whether the layer's offset and delay are in the flock's take already.
bool isBakedIn(const Flock& flock, const Layer& layer) {
    const std::optional<ReplayPlan>& replay = flock.plan->replay;
    return replay && replay->take && !replay->take->track().layers.empty() &&
           std::ranges::count(replay->take->track().layers, layer.digest()) > 0;
}

/// Rising.
std::vector<std::uint32_t> delayedIndexes(const WorldState& world, const Flock& flock) {
    std::vector<std::uint32_t> indexes;
    for (const Layer& layer : layersOf(world, flock))
        if (!layer.muted && layer.delay > 0) indexes.insert(indexes.end(), layer.members.begin(), layer.members.end());
    sortRange(indexes);
    indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
    return indexes;
}

std::shared_ptr<const PastMembers> presentMembers(const Flock& flock, std::span<const std::uint32_t> indexes) {
    PastMembers past{.members = Members(&flock.plan->attributes)};
    past.members.resize(indexes.size());
    const SlotFinder slots(flock.index);
    for (const std::uint32_t index : indexes) {
        const std::optional<std::size_t> slot = slots.find(index);
        if (!slot) continue;
        past.members.copyMember(past.index.size(), flock.now, *slot);
        past.index.push_back(index);
        past.jumped.push_back(flock.jumped[*slot]);
    }
    past.members.resize(past.index.size());
    return std::make_shared<const PastMembers>(std::move(past));
}

/// What all of a member's layers add up to at one tick.
struct LayerSum {
    void add(const Layer& layer, Layer::Weight weight, bool moves) {
        if (moves) {
            offset += layer.offset * weight.share;
            offsetRate += layer.offset * weight.rate;
            delay += layer.delay * weight.share;
            delayRate += layer.delay * weight.rate;
        }
        scale *= glm::mix(1.F, layer.hide ? 0 : layer.scale, weight.share);
        isHidden |= layer.hide && weight.share == 1;
    }

    Vec3 offset{0};
    Vec3 offsetRate{0};
    float delay = 0;
    float delayRate = 0;
    float scale = 1;
    bool isHidden = false;
};

/// Makes the layered copy of one flock.
class FlockLayering {
public:
    FlockLayering(WorldState& world, Flock& flock)
        : world_(&world), flock_(&flock), slots_(flock.index), result_{flock} {
        result_.flock.past.clear();
        result_.flock.layered.reset();
        result_.scales.assign(flock.count(), Vec2(1));
        if (!world.plan->obstacles.empty()) solids_.emplace().survey(world);
        for (const Layer& layer : layersOf(world, flock))
            if (isBakedIn(flock, layer)) baked_.insert(&layer);
    }

    /// `uses` pair members' indexes with their layers, and are sorted.
    LayeredFlock apply(std::span<const std::pair<std::uint32_t, const Layer*>> uses) && {
        const std::array seconds{world_->keyedSeconds(world_->tick - 1), world_->keyedSeconds(world_->tick)};
        while (!uses.empty()) {
            const std::uint32_t index = uses.front().first;
            std::array<LayerSum, 2> sums;
            const Layer* mover = nullptr;
            bool hasSnapped = false;
            bool changesSteps = false;
            for (; !uses.empty() && uses.front().first == index; uses = uses.subspan(1)) {
                const Layer& layer = *uses.front().second;
                const std::array weights{layer.weightAt(seconds[0]), layer.weightAt(seconds[1])};
                const bool moves = (layer.offset != Vec3(0) || layer.delay > 0) && !baked_.contains(&layer);
                sums[0].add(layer, weights[0], moves);
                sums[1].add(layer, weights[1], moves);
                if (moves && weights[1].share > 0) mover = &layer;
                hasSnapped |= moves && std::abs(weights[0].share - weights[1].share) == 1;
                changesSteps |= layer.changesSteps() && weights[1].share > 0 && (moves || layer.scale != 1);
            }
            applyTo(index, sums, hasSnapped, mover);
            step(index, sums[1].scale, changesSteps);
        }
        return std::move(result_);
    }

private:
    /// `sums` are those of the start of the tick, and of its end.
    void applyTo(std::uint32_t index, const std::array<LayerSum, 2>& sums, bool hasSnapped, const Layer* mover) {
        Flock& shown = result_.flock;
        std::optional<std::size_t> found = slots_.find(index);
        // One that is gone is still shown for as long as it is delayed.
        if (!found && sums[1].delay > 0 && recall(index, world_->tick, sums[1].delay)) found = addSlot(index);
        if (!found) return;
        const std::size_t slot = *found;
        const bool isThere = change(index, world_->tick, sums[1], shown.now, slot);
        if (!change(index, world_->tick - 1, sums[0], shown.before, slot) || hasSnapped) shown.jumped[slot] = 1;
        result_.scales[slot] = {sums[0].scale, sums[1].scale};
        if (!isThere || sums[1].isHidden)
            result_.hidden.push_back(index);
        else if (mover && slot < flock_->count())
            noteContact(*mover, slot);
    }

    /// Keeps its feet from sliding, from the first tick in which a layer `changesSteps`.
    void step(std::uint32_t index, float scale, bool changesSteps) {
        const std::optional<Footsteps>& footsteps = flock_->plan->footsteps;
        const std::optional<std::size_t> slot = slots_.find(index);
        if (!footsteps || !slot || !(changesSteps || footsteps->isLayered(*flock_, *slot))) return;
        footsteps->advanceLayered(*flock_, result_.flock, *slot, world_->plan->dt,
                                  footsteps->growthIn(*world_) * scale);
        result_.withOwnSteps.push_back(index);
    }

    std::size_t addSlot(std::uint32_t index) {
        Flock& shown = result_.flock;
        shown.index.push_back(index);
        shown.jumped.push_back(0);
        for (Members* members : {&shown.now, &shown.before}) {
            members->resize(shown.count());
            members->resetAttributes(shown.count() - 1);
        }
        result_.scales.emplace_back(1);
        return shown.count() - 1;
    }

    /// False if the member was not alive when its delay takes it to.
    bool change(std::uint32_t index, std::int64_t tick, const LayerSum& sum, Members& members, std::size_t slot) {
        if (sum.delay > 0 && !delay(index, tick, sum.delay, members, slot)) return false;
        if (const auto touch = flock_->plan->columns.touch; touch && sum.offset != Vec3(0)) members[*touch][slot] = {};
        if (sum.offset != Vec3(0)) members[Members::Position].set(slot, members[Members::Position][slot] + sum.offset);
        const Vec3 gain = sum.offsetRate - members[Members::Velocity][slot] * sum.delayRate;
        if (gain != Vec3(0)) steer(gain, members, slot);
        return true;
    }

    /// Adds to its velocity, and turns its body as much as that turns its way.
    void steer(Vec3 gain, Members& members, std::size_t slot) const {
        const Agent& agent = flock_->parameters.agent;
        const Vec3 velocity = members[Members::Velocity][slot];
        const AffineTransform pose = flock_->poseIn(members, slot);
        // One that stands turns only once it is moved at a fair share of its pace.
        const float speed = std::max(glm::length(velocity), 0.05F * agent.maxSpeed);
        const Vec3 front = unitOr(pose.z * speed + gain * agent.freeAxes(), pose.z);
        members[Members::Velocity].set(slot, velocity + gain);
        setBody(front, pose.y, members, slot);
    }

    void setBody(Vec3 front, Vec3 up, Members& members, std::size_t slot) const {
        members[Members::Heading].set(slot, front);
        members[Members::Up].set(slot, unitOr(across(up, front), anyPerpendicular(front)));
        if (const auto facing = flock_->plan->columns.facing) members[*facing][slot].front = {};
        if (const std::optional<ReplayPlan>& replay = flock_->plan->replay) members[replay->column][slot].rotation = {};
    }

    /// A member's slot among those of a past tick.
    struct Recalled {
        const PastMembers* past;
        std::size_t slot;
    };

    /// In ticks, which are whole if the seconds were meant to be.
    double ticksIn(float seconds) const {
        const double ticks = seconds * world_->plan->scene().settings.tickRate;
        return std::abs(ticks - std::round(ticks)) < 1e-3 ? std::round(ticks) : ticks;
    }

    /// At the first tick that is not before that moment.
    std::optional<Recalled> recall(std::uint32_t index, std::int64_t tick, float secondsEarlier) {
        const PastMembers& past = pastAt(tick - std::int64_t(ticksIn(secondsEarlier)));
        const std::optional<std::size_t> slot = positionIn(past.index, index);
        return slot ? std::optional(Recalled{&past, *slot}) : std::nullopt;
    }

    bool delay(std::uint32_t index, std::int64_t tick, float seconds, Members& members, std::size_t slot) {
        const std::optional<Recalled> later = recall(index, tick, seconds);
        if (!later) return false;
        members.copyMember(slot, later->past->members, later->slot);
        const bool hasJumped = later->past->jumped[later->slot] != 0;
        if (tick == world_->tick) result_.flock.jumped[slot] = std::uint8_t(hasJumped);
        const double ticks = ticksIn(seconds);
        // Before the run began, it is taken to have come straight.
        if (const double early = double(world_->plan->scene().settings.firstTick()) - (double(tick) - ticks);
            early > 0) {
            Vec3 position =
                members[Members::Position][slot] - members[Members::Velocity][slot] * (float(early) * world_->plan->dt);
            // One that the ground stops has come along that, and not out of it.
            const std::optional<Column<bool>> isAbove = flock_->plan->columns.isAboveGround;
            if (const float radius = flock_->parameters.radiusOf(index);
                isAbove && members[*isAbove][slot] && position.y < radius) {
                position.y = radius;
                members[Members::Velocity].y[slot] = 0;
            }
            members[Members::Position].set(slot, position);
            return true;
        }
        const auto back = float(ticks - std::floor(ticks));
        const std::optional<Recalled> earlier =
            back > 0 && !hasJumped ? recall(index, tick - 1, seconds) : std::nullopt;
        if (!earlier) return true;
        const Members& was = earlier->past->members;
        const AffineTransform from = flock_->poseIn(members, slot);
        const AffineTransform to = flock_->poseIn(was, earlier->slot);
        for (const Members::Quantity quantity : {Members::Position, Members::Velocity})
            members[quantity].set(slot, glm::mix(members[quantity][slot], was[quantity][earlier->slot], back));
        setBody(unitOr(glm::mix(from.z, to.z, back), from.z), glm::mix(from.y, to.y, back), members, slot);
        return true;
    }

    /// The earliest that is known stands in for those before it.
    const PastMembers& pastAt(std::int64_t tick) {
        const auto age = std::size_t(world_->tick - tick);
        if (!flock_->past.empty())
            return *flock_->past[flock_->past.size() - 1 - std::min(age, flock_->past.size() - 1)];
        std::shared_ptr<const PastMembers>& made = made_[tick];
        if (!made) made = flock_->plan->isReadOnDemand() ? readPast(tick) : presentMembers(*flock_, delayed());
        return *made;
    }

    std::shared_ptr<const PastMembers> readPast(std::int64_t tick) {
        std::vector<MemberRow> rows;
        // A fault shows once the run itself gets to that frame.
        if (const std::shared_ptr<const Take>& take = known(flock_->plan->replay).take)
            take->read(std::max(tick, world_->plan->scene().settings.firstTick()), rows);
        std::erase_if(rows, [&](const MemberRow& row) { return !std::ranges::binary_search(delayed(), row.index); });
        PastMembers past{.members = Members(&flock_->plan->attributes)};
        past.members.resize(rows.size());
        for (const MemberRow& row : rows) {
            startFromRow(*world_, *flock_, row, past.members, past.index.size());
            past.index.push_back(row.index);
            past.jumped.push_back(std::uint8_t((row.flags & MemberRow::Jumped) != 0));
        }
        loadDrift(*flock_, std::max(tick, world_->plan->scene().settings.firstTick()), past.index, past.members);
        return std::make_shared<const PastMembers>(std::move(past));
    }

    const std::vector<std::uint32_t>& delayed() {
        if (delayed_.empty()) delayed_ = delayedIndexes(*world_, *flock_);
        return delayed_;
    }

    /// The name of what the member is in, or has passed through in this tick.
    std::optional<std::string> obstacleAt(const Flock& flock, std::size_t slot) const {
        const Vec3 to = flock.now[Members::Position][slot];
        const Vec3 from = flock.jumped[slot] != 0 ? to : flock.before[Members::Position][slot];
        const float reach = flock.parameters.radiusOf(flock.index[slot]) / 2;
        std::optional<EntityIndex> first;
        if (solids_)
            solids_->obstacles().forEach(Aabb::around(from, to).grown(reach), [&](const PlacedObstacle& obstacle) {
                if (obstacle.carrier != flock.plan->entity &&
                    (obstacle.gapTo(to, reach) || obstacle.sweep(from, to - from)))
                    first = std::min(obstacle.entity, first.value_or(obstacle.entity));
            });
        if (first) return fmt::format(R"("{}")", world_->entity(*first).label);
        return world_->plan->scene().settings.ground && to.y < 0 ? std::optional("the ground") : std::nullopt;
    }

    void noteContact(const Layer& layer, std::size_t slot) {
        const std::optional<std::string> obstacle = world_->tick < 0 ? std::nullopt : obstacleAt(result_.flock, slot);
        if (!obstacle || obstacleAt(*flock_, slot)) return;
        const std::string where =
            fmt::format("{}.layers.layers.{}", world_->entity(flock_->plan->entity).sourceId(), layer.id);
        if (std::ranges::count(world_->layerWarnings, where, &Problem::where) > 0) return;
        world_->layerWarnings.push_back(
            {where,
             fmt::format("it pushes member {} into {} at {:.2f} s", flock_->index[slot], *obstacle, world_->time()),
             Severity::Warning});
    }

    WorldState* world_;
    Flock* flock_;
    SlotFinder slots_;
    LayeredFlock result_;
    std::optional<SolidsInPlace> solids_;
    std::set<const Layer*> baked_;
    std::vector<std::uint32_t> delayed_;
    std::map<std::int64_t, std::shared_ptr<const PastMembers>> made_;  ///< For a flock that remembers none.
};

}  // namespace

void rememberDelayed(WorldState& world) {
    for (Flock& flock : world.flocks) {
        if (layersOf(world, flock).empty() && flock.past.empty()) continue;
        const std::vector<std::uint32_t> indexes = delayedIndexes(world, flock);
        if (indexes.empty() || flock.plan->isReadOnDemand()) {
            flock.past.clear();
            continue;
        }
        flock.past.push_back(presentMembers(flock, indexes));
        const auto kept = world.plan->pastTicksOf(world.entity(flock.plan->entity));
        if (std::ssize(flock.past) > kept) flock.past.erase(flock.past.begin(), flock.past.end() - kept);
    }
}

void applyLayers(WorldState& world) {
    for (Flock& flock : world.flocks) {
        flock.layered.reset();
        std::vector<std::pair<std::uint32_t, const Layer*>> uses;
        for (const Layer& layer : flock.isUnread ? std::span<const Layer>() : layersOf(world, flock))
            for (const int index : layer.muted ? std::span<const int>() : layer.members)
                uses.emplace_back(index, &layer);
        if (uses.empty()) continue;
        sortRange(uses);
        uses.erase(std::ranges::unique(uses).begin(), uses.end());
        flock.layered = std::make_shared<const LayeredFlock>(FlockLayering(world, flock).apply(uses));
    }
}

}  // namespace covey
