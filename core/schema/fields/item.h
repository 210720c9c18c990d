#pragma once

#include <algorithm>
#include <any>
#include <utility>

#include "core/schema/fields/field.h"

namespace covey {

/// An item of a list whose kinds are defined elsewhere, such as a goal. It is a value, and holds any struct that
/// derives from `Base` and has a `descriptor`.
template <class Base>
class Item {
public:
    template <std::derived_from<Base> Kind>
    explicit Item(Kind fields)
        : value_(std::move(fields)), descriptor_(&Kind::descriptor()), locate_([](const std::any& value) {
              const Kind* kind = std::any_cast<Kind>(&value);
              return Addresses{kind, kind};
          }) {}

    const TypeDescriptor& descriptor() const { return *descriptor_; }
    const Base& operator*() const { return *locate_(value_).base; }
    const Base* operator->() const { return &**this; }

    /// Points to the struct that `descriptor` describes.
    const void* record() const { return locate_(value_).record; }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the struct is this item's own.
    void* record() { return const_cast<void*>(std::as_const(*this).record()); }

    /// Null if it is of another kind.
    template <class Kind>
    const Kind* getIf() const {
        return std::any_cast<Kind>(&value_);
    }

    /// The value of one of its fields; null if its kind has no such field.
    Value operator[](std::string_view key) const {
        const Field* field = descriptor_->find(key);
        return field ? field->load(record()) : Value();
    }

    /// The first of its fields that holds a text of this kind; null if there is none.
    const Field* fieldOf(TextKind kind) const {
        const auto found = std::ranges::find(descriptor_->fields, kind, &Field::textKind);
        return found == descriptor_->fields.end() ? nullptr : &*found;
    }
    /// What that field holds; empty if there is none.
    std::string textOf(TextKind kind) const {
        const Field* field = fieldOf(kind);
        return field ? field->load(record()).text() : "";
    }

private:
    struct Addresses {
        const void* record;
        const Base* base;
    };

    std::any value_;
    const TypeDescriptor* descriptor_;
    Addresses (*locate_)(const std::any&);
};

}  // namespace covey
