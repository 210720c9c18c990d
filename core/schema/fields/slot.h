#pragma once

#include "core/schema/fields/field.h"
#include "core/schema/records/field_path.h"

namespace covey {

/// The address of one number, range, vector or color within a typed struct and the structs inside it. It is found once
/// from a field path, and holds for every copy of that struct.
class Slot {
public:
    /// `record` is the JSON that the struct was read from. Nothing if the steps lead nowhere, or to another type.
    static std::optional<Slot> at(const TypeDescriptor& descriptor, const Value& record, PathSteps steps);

    const Field& field() const { return field_->entry ? *field_->entry : *field_; }

    /// Keeps the numbers within the field's limits. Returns whether the struct changed.
    bool write(void* root, Numbers numbers) const;
    /// Whether the record that holds the field now has two that disagree.
    bool hasConflict(void* root) const { return descriptor_->findConflict && descriptor_->findConflict(ownerIn(root)); }

    /// The struct that has the field.
    void* ownerIn(void* root) const;
    /// As `write`, given that struct.
    bool writeIn(void* owner, Numbers numbers) const;
    /// Whether it is the field with this key or, of named numbers, this entry of it.
    bool is(std::string_view key, std::string_view entry = {}) const { return field_->key == key && entry_ == entry; }

    bool operator==(const Slot&) const = default;

private:
    struct Step {
        const Field* container = nullptr;
        std::size_t position = 0;

        bool operator==(const Step&) const = default;
    };

    std::vector<Step> steps_;
    const TypeDescriptor* descriptor_ = nullptr;  ///< Of the record that has the field.
    const Field* field_ = nullptr;
    std::string entry_;  ///< Among named numbers.
};

}  // namespace covey
