#include "core/scene/parameters/parameters.h"

#include "core/scene/parameters/parameter_links.h"
#include "core/scene/resolve/totals.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/records/record_access.h"

namespace covey {

Parameters::Changed::Changed(const Changed& other)
    : entity(other.entity), change(other.change), hasNewTransform(other.hasNewTransform), isMoved(other.isMoved) {
    if (other.components) editComponents();
}

Parameters::Changed& Parameters::Changed::operator=(const Changed& other) { return *this = Changed(other); }

Components& Parameters::Changed::editComponents() {
    if (!components) entity.components = components = std::make_shared<Components>(*entity.components);
    return *components;
}

Parameters::Parameters(std::shared_ptr<const ResolvedScene> scene)
    : scene_(std::move(scene)),
      links_(std::make_shared<const ParameterLinks>(*scene_)),
      settings_({scene_, &scene_->settings}) {
    for (const ParameterLinks::KeyedSlot& track : links_->tracks)
        if (track.target.block == ParameterSlot::Block::Transform) own(track.target.entity).hasNewTransform = true;
    applyKeys(0);
    for (Changed& one : changed_) one.change = {one.change.entity, one.components != nullptr, true};
    beginTick();
}

std::shared_ptr<const Components> Parameters::frozenComponents(EntityIndex index) const {
    const Changed* one = changed(index);
    return one && one->components ? std::make_shared<const Components>(*one->components)
                                  : scene_->entities[index].components;
}

double Parameters::valueOf(const PropertyLink& link) const {
    if (!link.owner) return link.written;
    const std::optional<Properties>& properties = entity(*link.owner)->properties;
    return properties ? properties->values[link.position].value : link.written;
}

bool Parameters::isMovedByKeys(EntityIndex index) const {
    for (std::optional<EntityIndex> at = index; at; at = scene_->entities[*at].parent)
        for (const Field& field : Transform::descriptor().fields)
            if (links_->varying.contains({*at, &field})) return true;
    return false;
}

void Parameters::beginTick() {
    for (Changed& one : changed_) {
        one.entity.attachment.localBefore.reset();
        one.entity.attachment.hasJumped = false;
    }
}

void Parameters::applyKeys(double seconds) {
    for (const auto& [target, curve, period] : links_->tracks)
        write(target, curve.at(Animation::wrapped(seconds, period)));
    placeMoved();
    for (const auto& [target, curve, period] : links_->tracks)
        if (target.block == ParameterSlot::Block::Transform &&
            curve.jumpsBetween(Animation::wrapped(keyedAt_, period), Animation::wrapped(seconds, period)))
            markJump(target.entity);
    keyedAt_ = seconds;
}

void Parameters::markJump(EntityIndex root) {
    own(root).entity.attachment.hasJumped = true;
    for (const EntityIndex child : scene_->entities[root].children) markJump(child);
}

void Parameters::move(EntityIndex index, Vec3 position, Vec3 rotation) {
    Changed& moved = own(index);
    moved.entity.transform.position = position;
    moved.entity.transform.rotation = rotation;
    moved.isMoved = moved.hasNewTransform = true;
}

void Parameters::offset(EntityIndex index, Vec3 position, Vec3 rotation) {
    Changed& moved = own(index);
    if (moved.isMoved) return;
    Transform transform = scene_->entities[index].transform;
    transform.position += AffineTransform::from({}, transform.rotation, Vec3(1)).vector(position);
    transform.rotation += rotation;
    moved.hasNewTransform |=
        transform.position != moved.entity.transform.position || transform.rotation != moved.entity.transform.rotation;
    moved.entity.transform.position = transform.position;
    moved.entity.transform.rotation = transform.rotation;
}

void Parameters::releaseMove(EntityIndex index) {
    if (changed(index)) own(index).isMoved = false;
}

void Parameters::takeMovesOf(const Parameters& earlier) {
    for (const Changed& one : earlier.changed_) {
        const std::optional<EntityIndex> index = one.isMoved ? scene_->find(one.entity.id) : std::nullopt;
        if (index && !entity(*index)->hasMembers())
            move(*index, one.entity.transform.position, one.entity.transform.rotation);
    }
}

bool Parameters::trySet(EntityIndex index, PathSteps steps, const Value& value) {
    const std::optional<ParameterSlot> target = links_->slotOf(*scene_, index, steps);
    if (!target || value.isNull() || value.text().starts_with('$')) return false;
    // Giving a value to a field that has none, or has "$name", changes the structure.
    const Result<Value> written = mergedValueAt(Components::descriptor(), *entity(index).written, steps);
    if (!written || written->isNull() || written->text().starts_with('$')) return false;

    std::vector<const ParameterSlot*> reached{&*target};
    if (target->uses)
        for (const ParameterSlot& use : links_->uses[*target->uses]) reached.push_back(&use);
    for (const ParameterSlot* one : reached)
        if (one->slot.field().effect == Effect::Restart || links_->keyed.contains(one->entity) ||
            checkValue(one->slot.field(), one->name ? Value(one->name->numberFor(value.number())) : value))
            return false;

    Parameters trial = *this;
    trial.write(*target, numbersOf(value));
    for (const ParameterSlot* one : reached)
        if (one->slot.hasConflict(&trial.own(one->entity).editComponents())) return false;
    Problems excess;
    if (steps[0] == Emitter::descriptor().key || steps[0] == Cloth::descriptor().key)
        checkTotals(entityCount(), [&](EntityIndex at) -> const ResolvedEntity& { return trial.entity(at); }, excess);
    if (excess.empty()) *this = std::move(trial);
    return excess.empty();
}

std::size_t Parameters::bytes() const {
    std::size_t sum = positions_.size() * sizeof(positions_[0]) + changed_.size() * sizeof(Changed);
    for (const Changed& one : changed_) {
        if (!one.components) continue;
        const Components& has = *one.components;
        sum += sizeof(Components) + (has.path ? has.path->points.size() * sizeof(Waypoint) : 0);
        if (!has.animation) continue;
        for (const auto& track : has.animation->tracks)
            sum += track.keys.size() * (sizeof(Keyframe) + 3 * sizeof(Value));
    }
    return sum;
}

Parameters::Changed& Parameters::own(EntityIndex index) {
    positions_.resize(entityCount());
    std::optional<std::uint32_t>& position = positions_[index];
    if (position) return changed_[*position];
    position = std::uint32_t(changed_.size());
    return changed_.emplace_back(scene_->entities[index], index);
}

void Parameters::write(const ParameterSlot& target, const Numbers& numbers) {
    if (target.block == ParameterSlot::Block::Settings) {
        target.slot.write(&settings_.edit(), numbers);
        return;
    }
    Changed& one = own(target.entity);
    const Field& field = target.slot.field();
    if (target.block == ParameterSlot::Block::Transform) {
        one.hasNewTransform |= target.slot.write(&one.entity.transform, numbers);
    } else if (target.slot.write(&one.editComponents(), numbers)) {
        one.change.hasNewValues |= field.effect != Effect::Visual;
    }
    if (target.uses)
        for (const ParameterSlot& use : links_->uses[*target.uses])
            write(use, numbersOf(use.name->numberFor(numbers[0])));
}

void Parameters::placeMoved() {
    // By position, because placing a child may add to the list.
    for (std::size_t at = 0; at < changed_.size(); ++at)  // NOLINT(modernize-loop-convert)
        if (changed_[at].hasNewTransform) placeSubtree(changed_[at].change.entity);
}

void Parameters::placeSubtree(EntityIndex root) {
    Changed& one = own(root);
    ResolvedEntity& placed = one.entity;
    const AffineTransform start = placed.start;
    const AffineTransform local = placed.attachment.local;
    const AffineTransform atStartOfTick = placed.attachment.localBefore.value_or(local);
    placed.placeUnder(placed.parent ? &entity(*placed.parent) : nullptr, root);
    if (placed.attachment.local != atStartOfTick) placed.attachment.localBefore = atStartOfTick;
    one.hasNewTransform = false;
    one.change.hasNewPlace |= placed.start != start || placed.attachment.local != local;
    for (const EntityIndex child : scene_->entities[root].children) placeSubtree(child);
}

}  // namespace covey
