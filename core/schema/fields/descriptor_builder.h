#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>
#include <variant>

#include "core/schema/fields/codec.h"
#include "core/schema/fields/field.h"
#include "core/schema/fields/item.h"

namespace covey {

/// Chainable settings of the field that was just added.
class FieldOptions {
public:
    explicit FieldOptions(Field& field) : field_(&field) {}

    FieldOptions unit(std::string_view name) { return set(&Field::unit, name); }
    FieldOptions limits(double least, double most = largestNumber) {
        return set(&Field::limits, Interval{least, most});
    }
    FieldOptions slider(double least, double most) { return set(&Field::slider, Interval{least, most}); }
    FieldOptions itemName(std::string_view name) { return set(&Field::itemName, name); }
    FieldOptions effect(Effect kind) { return set(&Field::effect, kind); }
    FieldOptions names(TextKind kind) { return set(&Field::textKind, kind); }
    FieldOptions noneMeans(std::string_view label) { return set(&Field::noneLabel, label); }
    FieldOptions headsItem() { return set(&Field::headsItem, true); }
    FieldOptions constant() { return set(&Field::isConstant, true); }
    FieldOptions perMember(bool isPerMember = true) { return set(&Field::isPerMember, isPerMember); }
    FieldOptions takesMemory(bool takes = true) { return set(&Field::takesMemory, takes); }
    FieldOptions mutesItem() { return set(&Field::mutesItem, true); }
    /// For named numbers, after their other options.
    FieldOptions keyedBy(TextKind kind);
    FieldOptions describedBy(OwnDescription keys) { return set(&Field::describedBy, keys); }
    FieldOptions shownWhen(std::string_view key, Value::Array values);

private:
    template <class Member, class T>
    FieldOptions set(Member Field::* member, T value) {
        field_->*member = std::move(value);
        return *this;
    }

    Field* field_;
};

/// What "$name" may name: a property, or a counter or a fact too.
enum class Names : std::uint8_t { Properties, PerMember };

/// The part of a DescriptorBuilder that is the same for every struct. It knows members by their offsets, so that their
/// code is compiled once for each type of field, and not again for each struct.
class FieldListBuilder {
public:
    FieldListBuilder(std::string_view key, std::string_view label, std::string_view help, Effect effect = Effect::Live);

    /// Puts the fields that follow under a heading.
    void group(std::string_view name) {
        group_ = name;
        isGroupFolded_ = false;
    }
    /// The same, for fields that few users need.
    void foldedGroup(std::string_view name) {
        group_ = name;
        isGroupFolded_ = true;
    }
    /// Lets "$name" stand for this type's numbers, and says what it may name in those that follow.
    void takeNames(Names names) {
        described.takesProperties = true;
        isPerMember_ = names == Names::PerMember;
    }
    void movesNothing() { described.movesNothing = true; }
    void titleBy(std::vector<std::string_view> keys) { described.titleKeys = std::move(keys); }

    TypeDescriptor finish() { return std::move(described); }

protected:
    template <class T>
    FieldOptions addAt(std::ptrdiff_t offset, const T& initial, std::string_view key, std::string_view label,
                       std::string_view help);
    FieldOptions choiceAt(std::ptrdiff_t offset, std::size_t initial, std::string_view key, std::string_view label,
                          std::string_view help, std::vector<Choice> choices);
    Field& append(std::string_view key, std::string_view label, std::string_view help, FieldType type);
    Field& appendList(std::string_view key, std::string_view label, std::string_view help,
                      std::vector<const TypeDescriptor*> descriptors);

    TypeDescriptor described;

private:
    Effect effect_;
    std::string_view group_;
    bool isGroupFolded_ = false;
    bool isPerMember_ = false;
};

/// Describes the struct `Owner`. A field's type and default come from the member that it is bound to.
template <class Owner>
class DescriptorBuilder : public FieldListBuilder {
public:
    using FieldListBuilder::FieldListBuilder;

    /// For one of the kinds of item in a list, which says so in "type". "$name" may stand for its numbers.
    static DescriptorBuilder kind(std::string_view type, std::string_view label, std::string_view help,
                                  Effect effect = Effect::Live) {
        DescriptorBuilder fields(type, label, help, effect);
        fields.described.isKind = true;
        fields.takeNames(Names::PerMember);
        return fields;
    }
    void check(std::optional<Conflict> (*findConflict)(const Owner&)) {
        described.findConflict = [=](const void* record) { return findConflict(*static_cast<const Owner*>(record)); };
    }

    template <class T, class Base>
    FieldOptions add(T Base::* member, std::string_view key, std::string_view label, std::string_view help) {
        static_assert(fieldTypeOf<T>.has_value(), "this type has no JSON form");
        return addAt(offsetOf(member), defaults_.*member, key, label, help);
    }

    /// `choices` are in the order of the enumeration.
    template <class Enum, class Base>
    FieldOptions choice(Enum Base::* member, std::string_view key, std::string_view label, std::string_view help,
                        std::vector<Choice> choices) {
        static_assert(sizeof(Enum) == 1);
        return choiceAt(offsetOf(member), std::size_t(defaults_.*member), key, label, help, std::move(choices));
    }

    template <class Record>
    void record(std::optional<Record> Owner::* member) {
        const TypeDescriptor& descriptor = Record::descriptor();
        Field& field = append(descriptor.key, descriptor.label, descriptor.help, FieldType::Record);
        field.descriptors = {&descriptor};
        field.emplace = [=](void* owner, std::size_t) -> void* { return &(of(owner).*member).emplace(); };
        field.locate = [=](void* owner, std::size_t) -> void* {
            std::optional<Record>& record = of(owner).*member;
            return record ? &*record : nullptr;
        };
    }

    /// A list of one kind of item.
    template <class T>
    FieldOptions list(std::vector<T> Owner::* member, std::string_view key, std::string_view label,
                      std::string_view help) {
        Field& field = appendList(key, label, help, {&T::descriptor()});
        field.emplace = [=](void* owner, std::size_t) -> void* { return &(of(owner).*member).emplace_back(); };
        field.locate = [=](void* owner, std::size_t position) -> void* { return &(of(owner).*member)[position]; };
        return FieldOptions(field);
    }

    /// A list whose items say which of `Kinds` they are.
    template <class... Kinds>
    FieldOptions list(std::vector<std::variant<Kinds...>> Owner::* member, std::string_view key, std::string_view label,
                      std::string_view help) {
        Field& field = appendList(key, label, help, {&Kinds::descriptor()...});
        field.emplace = [=](void* owner, std::size_t kind) {
            auto& item = (of(owner).*member).emplace_back();
            void* made = nullptr;
            std::size_t position = 0;
            ((made = position++ == kind ? &item.template emplace<Kinds>() : made), ...);
            return made;
        };
        field.locate = [=](void* owner, std::size_t position) {
            return std::visit([](auto& item) -> void* { return &item; }, (of(owner).*member)[position]);
        };
        return FieldOptions(field);
    }

    /// The same, for kinds that modules define. `kinds` has one of each, with its defaults.
    template <class Base>
    FieldOptions list(std::vector<Item<Base>> Owner::* member, const std::vector<Item<Base>>& kinds,
                      std::string_view key, std::string_view label, std::string_view help) {
        Field& field = appendList(key, label, help, {});
        for (const Item<Base>& kind : kinds) field.descriptors.push_back(&kind.descriptor());
        field.emplace = [=](void* owner, std::size_t kind) {
            return (of(owner).*member).emplace_back(kinds[kind]).record();
        };
        field.locate = [=](void* owner, std::size_t position) { return (of(owner).*member)[position].record(); };
        return FieldOptions(field);
    }

    /// For the list that was just added: the flag is set if it has an item of an unknown kind.
    void noteUnknownItemsIn(bool Owner::* flag) {
        described.fields.back().skipsItem = [=](void* owner) { of(owner).*flag = true; };
    }

private:
    static Owner& of(void* owner) { return *static_cast<Owner*>(owner); }

    template <class T, class Base>
    std::ptrdiff_t offsetOf(T Base::* member) const {
        return reinterpret_cast<const std::byte*>(&(defaults_.*member)) -
               reinterpret_cast<const std::byte*>(&defaults_);
    }

    Owner defaults_{};
};

}  // namespace covey
