#include "core/schema/fields/slot.h"

#include <algorithm>

namespace covey {
namespace {

/// The place of an item in the struct's list, which lacks the items of unknown kinds.
std::size_t indexAmongKnown(const Field& list, const Value& items, const Value* item) {
    return std::size_t(
        std::count_if(items.items().data(), item, [&](const Value& one) { return list.kindOf(one).has_value(); }));
}

/// How many steps of a path name the field: a list's item and a map's entry take one more.
std::size_t stepsTo(const Field& field) { return field.type == FieldType::List || field.entry ? 2 : 1; }

}  // namespace

std::optional<Slot> Slot::at(const TypeDescriptor& descriptor, const Value& record, PathSteps steps) {
    Slot slot;
    slot.descriptor_ = &descriptor;
    for (const Value* owner = &record; !steps.empty();) {
        const Field* field = slot.descriptor_->find(steps[0]);
        if (!field || steps.size() < stepsTo(*field)) break;
        if (!field->isContainer()) {
            if (!field->assign || steps.size() > stepsTo(*field)) break;
            slot.field_ = field;
            if (field->entry) slot.entry_ = steps[1];
            return slot;
        }
        const Value& value = (*owner)[field->key];
        const bool isList = field->type == FieldType::List;
        owner = isList ? itemAt(*field, value, steps[1]) : &value;
        slot.descriptor_ = owner && owner->isObject() ? field->descriptorOf(*owner) : nullptr;
        if (!slot.descriptor_) break;
        slot.steps_.push_back({field, isList ? indexAmongKnown(*field, value, owner) : 0});
        steps = steps.subspan(stepsTo(*field));
    }
    return std::nullopt;
}

bool Slot::write(void* root, Numbers numbers) const { return writeIn(ownerIn(root), numbers); }

bool Slot::writeIn(void* owner, Numbers numbers) const {
    if (field_->type != FieldType::Color)
        for (double& number : numbers) number = std::clamp(number, field_->limits.least, field_->limits.most);
    return field_->assign(owner, entry_, numbers);
}

void* Slot::ownerIn(void* root) const {
    for (const auto& [container, position] : steps_) root = container->locate(root, position);
    return root;
}

}  // namespace covey
