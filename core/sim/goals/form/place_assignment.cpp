#include "core/sim/goals/form/place_assignment.h"

#include "core/assets/asset_store.h"
#include "core/base/sort.h"
#include "core/sim/goals/form/form_fields.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

/// What keys may change of a shape beside its transform.
Vec3 sizeOfShape(const ResolvedEntity& shape) {
    const Components& has = *shape.components;
    if (has.text) return Vec3(has.text->size);
    if (has.path) return Vec3(1);
    if (has.volume) return has.volume->size;
    return has.obstacle && has.obstacle->shape != SolidShape::Mesh ? has.obstacle->size : Vec3(1);
}

struct ShapePlaces {
    std::vector<Vec3> places;
    Aabb bounds;
};

class ShapeAssigner {
public:
    ShapeAssigner(WorldState& world, EntityIndex shape, std::span<const PlaceAssignment::Entry> entries)
        : world_(&world), shape_(shape), entries_(entries) {
        for (const PlaceAssignment::Entry& entry : entries) {
            const Flock& flock = world.flocks[entry.flock];
            const ResolvedEntity& entity = world.entity(flock.plan->entity);
            request_.count += std::uint32_t(entity.isSpawned ? flock.count() : entity->members());
            request_.radius = std::max(request_.radius, flock.parameters.largestRadius());
        }
        request_.count += entries.front().locked;
        const Flock& first = world.flocks[entries.front().flock];
        if (world.entity(shape).attachment.carrier) return;
        request_.axes = first.parameters.agent.freeAxes();
        if (first.plan->columns.isAboveGround) request_.floor = request_.radius;
    }

    void assign(const PlaceAssignment::Entry& entry) {
        Flock& flock = world_->flocks[entry.flock];
        const std::span<FormPlace> own = flock.before[entry.column];
        if (std::ranges::count(own, 1U, &FormPlace::isWanted) == 0) {
            for (FormPlace& one : own) one.count = 0;
            return;
        }
        const auto isPlaced = [&](const FormPlace& one) { return one.count == request_.count; };
        if (std::ranges::all_of(own, isPlaced)) return;
        const std::shared_ptr<const ShapePlaces> shape = places();
        if (shape->places.empty() || !isTimeToGo(flock, entry, shape->bounds)) return;

        std::vector<std::uint32_t> slots = SlotFinder(flock.index).inOrder();
        std::erase_if(slots, [&](std::uint32_t slot) { return isPlaced(own[slot]); });
        const std::vector<std::uint32_t> numbers = freeNumbers(slots.size());
        slots.resize(numbers.size());
        const AffineTransform placement = placementOfShape(*world_, shape_);
        std::vector<Vec3> starts(slots.size());
        std::vector<Vec3> ends(slots.size());
        for (std::size_t at = 0; at < slots.size(); ++at) {
            starts[at] = flock.before[Members::Position][slots[at]];
            ends[at] = placement.point(shape->places[numbers[at]]);
        }
        const std::vector<std::uint32_t> matched = matchPlaces(starts, ends);
        for (std::size_t at = 0; at < slots.size(); ++at) {
            FormPlace& one = own[slots[at]];
            one.number = numbers[matched[at]];
            one.place = shape->places[one.number];
            one.count = request_.count;
        }
    }

private:
    std::shared_ptr<const ShapePlaces> places() const {
        const Plan& plan = *world_->plan;
        const std::tuple key(plan.start.sharedScene(), shape_, Hash().add(request_).value());
        return plan.assets->derived<ShapePlaces>(key, 4, [&] {
            ShapePlaces made{.places = placesIn(plan.start.entity(shape_), request_, *plan.assets)};
            if (!made.places.empty()) made.bounds = {made.places.front(), made.places.front()};
            for (const Vec3 place : made.places) made.bounds = made.bounds.joined({place, place});
            return std::make_shared<const ShapePlaces>(std::move(made));
        });
    }

    /// Whether the one who is furthest from the shape has little time to spare.
    bool isTimeToGo(const Flock& flock, const PlaceAssignment::Entry& entry, const Aabb& bounds) const {
        const Item<GoalBase>& goal = known(world_->entity(flock.plan->entity)->behavior).goals[entry.goal];
        const std::optional<float> by = goal.getIf<Form>()->by;
        if (!by) return true;
        const Aabb box = bounds.placed(placementOfShape(*world_, shape_));
        const Agent& agent = flock.parameters.agent;
        float longest = 0;
        for (std::size_t slot = 0; slot < flock.count(); ++slot) {
            const StateLimits& limits = flock.parameters.limits[flock.plan->stateOf(flock.before, slot)];
            const Vec3 position = flock.before[Members::Position][slot];
            const Vec3 toFarCorner = glm::max(glm::abs(box.low - position), glm::abs(box.high - position));
            const float speed = std::max(limits.maxSpeed * (1 - agent.speedVariation), 1e-3F);
            longest = std::max(longest, glm::length(toFarCorner * agent.freeAxes()) / speed +
                                            2 * speed / std::max(limits.maxAcceleration, 1e-3F));
        }
        // Walkers lose time to each other, and all do to obstacles.
        const float allowance = flock.parameters.walking || !world_->plan->obstacles.empty() ? 1.6F : 1.1F;
        return *by - world_->time() <= allowance * longest + 1;
    }

    /// So many of the places that nobody has, or all of them, evenly spread over the shape.
    std::vector<std::uint32_t> freeNumbers(std::size_t wanted) const {
        std::vector<bool> isTaken(request_.count);
        for (const PlaceAssignment::Entry& entry : entries_)
            for (const FormPlace& one : world_->flocks[entry.flock].before[entry.column])
                if (one.count == request_.count && one.number < one.count) isTaken[one.number] = true;
        std::vector<std::uint32_t> numbers;
        for (std::uint32_t number = 0; number < request_.count; ++number)
            if (!isTaken[number]) numbers.push_back(number);
        // Multiples of the golden ratio fill a range evenly, however few of them are taken.
        sortRange(numbers, {}, [](std::uint32_t number) { return number * 0x9e3779b9U; });
        numbers.erase(numbers.begin(),
                      numbers.begin() + std::min<std::ptrdiff_t>(entries_.front().lockedFirst, std::ssize(numbers)));
        numbers.resize(std::min(numbers.size(), wanted));
        return numbers;
    }

    WorldState* world_;
    EntityIndex shape_;
    std::span<const PlaceAssignment::Entry> entries_;
    PlaceRequest request_;
};

}  // namespace

AffineTransform placementOfShape(const WorldState& world, EntityIndex shape, bool isAhead) {
    const ResolvedEntity& written = world.plan->start.entity(shape);
    const ResolvedEntity& present = world.entity(shape);
    const Attachment attachment = present->path && !present->text ? present.geometryAttachment() : present.attachment;
    AffineTransform now = world.place(attachment, &Flock::before);
    const Flock* carriers = world.flockUnder(attachment);
    if (isAhead && !carriers && !attachment.hasJumped) now = attachment.local;
    if (isAhead && carriers && carriers->count() > 0)
        now.origin += carriers->before[Members::Velocity][carriers->leaderSlot] * world.plan->dt;
    const AffineTransform was = writtenSpaceOf(written);
    const Vec3 growth = glm::max(sizeOfShape(present), 1e-9F) / glm::max(sizeOfShape(written), 1e-9F);
    if (now == was && growth == Vec3(1)) return {};
    const AffineTransform motion = now * AffineTransform::from({}, {}, growth) * was.inverse();
    // One that is scaled flat has no inverse.
    return std::isfinite(motion.meanScale()) ? motion : AffineTransform{.origin = now.origin - was.origin};
}

void PlaceAssignment::add(EntityIndex shape, const Entry& entry) {
    auto shared = std::ranges::find_if(shapes_, [&](const Shape& other) {
        return other.entity == shape && std::ranges::count(other.entries, entry.flock, &Entry::flock) == 0;
    });
    if (shared == shapes_.end()) shared = shapes_.insert(shared, {shape});
    shared->entries.push_back(entry);
}

void PlaceAssignment::run(WorldState& world, const TickContext& /*context*/, Workers& /*workers*/) const {
    for (const auto& [entity, entries] : shapes_) {
        ShapeAssigner assigner(world, entity, entries);
        for (const Entry& entry : entries) assigner.assign(entry);
    }
}

}  // namespace covey
