#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

template <class T>
T& memberAt(void* owner, std::ptrdiff_t offset) {
    return *reinterpret_cast<T*>(static_cast<std::byte*>(owner) + offset);
}

template <class T>
const T& memberAt(const void* owner, std::ptrdiff_t offset) {
    return *reinterpret_cast<const T*>(static_cast<const std::byte*>(owner) + offset);
}

/// The web player has no inspector. Left unused, these texts are not linked into it.
std::string_view forPeople([[maybe_unused]] std::string_view text) {
#ifdef __EMSCRIPTEN__
    return {};
#else
    return text;
#endif
}

}  // namespace

FieldOptions FieldOptions::keyedBy(TextKind kind) {
    field_->entry = std::make_shared<const Field>(Field{.label = field_->label,
                                                        .help = field_->help,
                                                        .noneLabel = field_->noneLabel,
                                                        .isPerMember = field_->isPerMember,
                                                        .limits = field_->limits,
                                                        .slider = field_->slider});
    return names(kind);
}

FieldOptions FieldOptions::shownWhen(std::string_view key, Value::Array values) {
    return set(&Field::shownWhen, ShownWhen{key, std::move(values)});
}

FieldListBuilder::FieldListBuilder(std::string_view key, std::string_view label, std::string_view help, Effect effect)
    : described{key, label, forPeople(help)}, effect_(effect) {}

template <class T>
FieldOptions FieldListBuilder::addAt(std::ptrdiff_t offset, const T& initial, std::string_view key,
                                     std::string_view label, std::string_view help) {
    Field& field = append(key, label, help, fieldTypeOf<T>.value_or(FieldType::Record));
    field.defaultValue = encode(initial);
    field.store = [=](void* owner, const Field&, const Value& value) { decode(value, memberAt<T>(owner, offset)); };
    field.load = [=](const void* owner) { return encode(memberAt<T>(owner, offset)); };
    if constexpr (std::is_same_v<T, NamedNumbers>)
        field.assign = [=](void* owner, const std::string& entry, const Numbers& numbers) {
            return assign(numbers, memberAt<T>(owner, offset)[entry]);
        };
    else if constexpr (requires(T value) { assign(Numbers(), value); })
        field.assign = [=](void* owner, const std::string&, const Numbers& numbers) {
            return assign(numbers, memberAt<T>(owner, offset));
        };
    return FieldOptions(field);
}

// One for each type that has a `fieldTypeOf`.
using Words = std::string_view;
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const bool&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const int&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::int64_t&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const float&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const double&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::optional<float>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::optional<double>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Interval&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const OneOrMore&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Range&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Vec3&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::vector<Vec3>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::optional<Vec3>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::vector<Waypoint>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const NamedNumbers&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Color&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Curve&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Gradient&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const Keyframes&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::vector<int>&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::string&, Words, Words, Words);
template FieldOptions FieldListBuilder::addAt(std::ptrdiff_t, const std::vector<std::string>&, Words, Words, Words);

FieldOptions FieldListBuilder::choiceAt(std::ptrdiff_t offset, std::size_t initial, std::string_view key,
                                        std::string_view label, std::string_view help, std::vector<Choice> choices) {
    Field& field = append(key, label, help, FieldType::Choice);
    field.defaultValue = choices.at(initial).key;
    field.load = [=](const void* owner) -> Value { return choices.at(memberAt<std::uint8_t>(owner, offset)).key; };
    field.choices = std::move(choices);
    field.store = [=](void* owner, const Field& self, const Value& value) {
        memberAt<std::uint8_t>(owner, offset) =
            std::uint8_t(std::ranges::find(self.choices, value.text(), &Choice::key) - self.choices.begin());
    };
    return FieldOptions(field);
}

Field& FieldListBuilder::append(std::string_view key, std::string_view label, std::string_view help, FieldType type) {
    Field& field = described.fields.emplace_back(Field{key, forPeople(label), forPeople(help), type});
    field.group = group_;
    field.isGroupFolded = isGroupFolded_;
    field.effect = effect_;
    field.isPerMember = isPerMember_ && (field.isNumeric() || type == FieldType::NamedNumbers);
    return field;
}

Field& FieldListBuilder::appendList(std::string_view key, std::string_view label, std::string_view help,
                                    std::vector<const TypeDescriptor*> descriptors) {
    Field& field = append(key, label, help, FieldType::List);
    field.defaultValue = Value::Array{};
    field.descriptors = std::move(descriptors);
    return field;
}

}  // namespace covey
