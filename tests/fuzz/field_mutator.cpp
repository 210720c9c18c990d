#include "tests/fuzz/field_mutator.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/scene/components.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"
#include "tests/fuzz/trials.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace covey::fuzz {

void FieldMutator::mutate(const TypeDescriptor& descriptor, Value& record) {
    if (descriptor.fields.empty()) return;
    std::vector<const Field*> containers;
    for (const Field& field : descriptor.fields)
        if (field.isContainer() && record.find(field.key)) containers.push_back(&field);
    const Field& field = !containers.empty() && below(4) > 0 ? *oneOf(containers) : oneOf(descriptor.fields);
    if (below(12) == 0)
        record.erase(field.key);
    else if (field.type == FieldType::Record)
        mutate(*field.descriptors.front(), record.edit(field.key));
    else if (field.type == FieldType::List)
        mutateList(field, record.edit(field.key).editItems());
    else
        record.edit(field.key) = valueFor(field);
}

void FieldMutator::mutateList(const Field& field, Value::Array& items) {
    if (items.empty() || below(4) == 0) {
        const TypeDescriptor& kind = *oneOf(field.descriptors);
        Value& item = items.emplace_back(Value::Object{});
        if (field.hasKinds()) item.edit("type") = kind.key;
        for (const Field& own : kind.fields)
            if (!own.isContainer() && (own.textKind != TextKind::Free || below(3) == 0))
                item.edit(own.key) = valueFor(own);
        if (field.hasIds()) item.edit("id") = "i" + std::to_string(items.size());
        return;
    }
    const auto item = items.begin() + std::ptrdiff_t(below(items.size()));
    if (const TypeDescriptor* kind = field.descriptorOf(*item); kind && below(10) > 0)
        mutate(*kind, *item);
    else
        items.erase(item);
}

double FieldMutator::numberFor(const Field& field) {
    constexpr std::array magnitudes{0.0, 1e-44, 1e-38, 1e-20, 1e-10, 1e-5, 0.01, 0.5, 1.0, 2.0, 90.0, 1e4, 1e9};
    const double number =
        std::clamp(oneOf(magnitudes) * (below(3) == 0 ? -1 : 1), field.limits.least, field.limits.most);
    return field.type == FieldType::Integer || field.type == FieldType::Integers ? std::round(number) : number;
}

Value FieldMutator::vectorFor(const Field& field) {
    const double all = numberFor(field);
    return below(3) == 0 ? Value::Array{all, all, all} : Value::Array{all, numberFor(field), numberFor(field)};
}

std::string FieldMutator::textFor(const Field& field) {
    constexpr std::array models{"fort.glb", "person.glb", "pigeon.glb"};
    if (field.textKind == TextKind::Model) return oneOf(models);
    if (field.textKind == TextKind::Sprite) return "smoke";
    if (field.textKind == TextKind::Key) return "space";
    if (namesItem(field.textKind) || field.key == "property") return oneOf(itemIds);
    if (field.key != "field") return oneOf(entityIds);
    constexpr std::array usual{"transform.position", "transform.rotation", "transform.scale"};
    const Field& component = oneOf(Components::descriptor().fields);
    return below(2) == 0
               ? oneOf(usual)
               : std::string(component.key).append(".").append(oneOf(component.descriptors.front()->fields).key);
}

Value FieldMutator::itemFor(const Field& field, double time) {
    static const Field anyNumber;
    switch (field.type) {
        case FieldType::Curve: return Value::Array{time, numberFor(field)};
        case FieldType::Gradient: return Value::Array{time, "#ff000080"};
        case FieldType::Keyframes:
            return Value::Array{time, below(3) == 0 ? numberFor(anyNumber) : vectorFor(anyNumber), oneOf(easingNames)};
        case FieldType::Integers: return numberFor(field);
        case FieldType::TextList: return textFor(field);
        default: return vectorFor(field);
    }
}

Value FieldMutator::valueFor(const Field& field) {
    switch (field.type) {
        case FieldType::Flag: return below(2) == 0;
        case FieldType::Integer:
        case FieldType::Number: return numberFor(field);
        case FieldType::Range: {
            const auto [least, most] = std::minmax({numberFor(field), numberFor(field)});
            return Value::Array{least, most};
        }
        case FieldType::Vector: return vectorFor(field);
        case FieldType::Color: return "#00000000";
        case FieldType::Choice: return oneOf(field.choices).key;
        case FieldType::Text: return textFor(field);
        case FieldType::NamedNumbers: return Value::Object{{textFor(field), numberFor(field)}};
        default: break;
    }
    constexpr std::array gaps{0.0, 1e-40, 0.02, 0.25};
    Value::Array items(below(5));
    double time = 0;
    for (Value& item : items) item = itemFor(field, time += oneOf(gaps));
    return items;
}

std::size_t mutateJson(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed,
                       const std::function<void(FieldMutator&, Value& root)>& change) {
    FieldMutator mutator(seed);
    if (mutator.below(4) == 0) return LLVMFuzzerMutate(data, size, room);
    Result<Json> json = readJson(textOf(data, size));
    if (!json) return LLVMFuzzerMutate(data, size, room);
    change(mutator, json->value);
    const std::string text = writeJsonLine(json->value);
    if (text.size() > room) return LLVMFuzzerMutate(data, size, room);
    std::ranges::copy(text, data);
    return text.size();
}

}  // namespace covey::fuzz
