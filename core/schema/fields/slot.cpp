#include "core/schema/fields/slot.h"

#include <algorithm>

namespace covey {

std::optional<Slot> Slot::at(const TypeDescriptor& descriptor, const Value& record, PathSteps steps) {
    Slot slot;
    slot.descriptor_ = &descriptor;
    for (const Value* owner = &record; !steps.empty();) {
        const Field* field = slot.descriptor_->find(steps[0]);
        if (!field) break;
        if (!field->isContainer()) {
            if (!field->assign || steps.size() != (field->entry ? 2 : 1)) break;
            slot.field_ = field;
            if (field->entry) slot.entry_ = steps[1];
            return slot;
        }
        const Value& value = (*owner)[field->key];
        const bool isList = field->type == FieldType::List;
        if (isList && steps.size() < 2) break;
        owner = isList ? itemAt(*field, value, steps[1]) : &value;
        slot.descriptor_ = owner && owner->isObject() ? field->descriptorOf(*owner) : nullptr;
        if (!slot.descriptor_) break;
        // The struct lacks the items of unknown kinds.
        const auto isKnown = [&](const Value& item) { return field->kindOf(item).has_value(); };
        slot.steps_.push_back({field, isList ? std::size_t(std::count_if(value.items().data(), owner, isKnown)) : 0});
        steps = steps.subspan(isList ? 2 : 1);
    }
    return std::nullopt;
}

bool Slot::write(void* root, Numbers numbers) const {
    if (field_->type != FieldType::Color)
        for (double& number : numbers) number = std::clamp(number, field_->limits.least, field_->limits.most);
    return field_->assign(ownerIn(root), entry_, numbers);
}

void* Slot::ownerIn(void* root) const {
    for (const auto& [container, position] : steps_) root = container->locate(root, position);
    return root;
}

}  // namespace covey
