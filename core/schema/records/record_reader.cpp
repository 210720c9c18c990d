#include "core/schema/records/record_reader.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "core/schema/fields/value_check.h"
#include "core/schema/problem_limit.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

void addNumbersAndTexts(Hash& hash, const Value& value) {
    hash.add(value.isNull()).add(value.number()).add(value.flag()).addText(value.text());
    for (const Value& item : value.items()) addNumbersAndTexts(hash, item);
    for (const auto& [key, member] : value.members()) addNumbersAndTexts(hash.addText(key), member);
}

/// If the key is that of a list one level further in, as "goals" is of a component, says where it belongs.
std::optional<std::string> misplacedKeyMessage(const TypeDescriptor& descriptor, std::string_view key) {
    for (const Field& field : descriptor.fields)
        if (const Field* inner = field.type == FieldType::Record ? field.descriptors.front()->find(key) : nullptr;
            inner && inner->type == FieldType::List)
            return fmt::format(R"("{}" is kept but has no effect here; move it into "{}")", key, field.key);
    return std::nullopt;
}

bool namesProperty(const TypeDescriptor& descriptor, const Field& field, const Value& value) {
    return descriptor.takesProperties && value.text().starts_with('$') && field.isNumeric();
}

}  // namespace

RecordReader::RecordReader(std::string root, Problems& problems, PropertyLookup property, NameList names)
    : problems_(&problems), property_(std::move(property)), names_(std::move(names)) {
    if (!root.empty()) path_.push_back(std::move(root));
    rootSteps_ = path_.size();
}

void RecordReader::readRecord(const TypeDescriptor& descriptor, const Value& value, void* record,
                              std::string_view reservedKey) {
    if (!value.isObject()) {
        const Field* list = value.isArray() ? descriptor.find(descriptor.key) : nullptr;
        report({}, mismatch("an object", value) + (list ? fmt::format(R"(; write {{"{}": [...]}})", list->key) : ""));
        return;
    }
    motionKey_.addText(descriptor.key);
    const auto problemsBefore = std::ptrdiff_t(problems_->size());
    const auto usesBefore = std::ssize(propertyUses_);
    for (const Field& field : descriptor.fields) {
        path_.emplace_back(field.key);
        readField(descriptor, field, value.find(field.key), record);
        path_.pop_back();
    }
    const bool isSound = std::none_of(problems_->begin() + problemsBefore, problems_->end(),
                                      [](const Problem& problem) { return problem.severity == Severity::Error; });
    if (auto conflict = isSound && descriptor.findConflict ? descriptor.findConflict(record) : std::nullopt) {
        // A stand-in is in conflict with no number.
        const auto isStandIn = [&](const PropertyUse& use) {
            return use.named.isPerMember && use.field.size() + rootSteps_ == path_.size() + 1 &&
                   (use.field.back() == conflict->key || use.field.back() == conflict->otherKey);
        };
        if (std::none_of(propertyUses_.begin() + usesBefore, propertyUses_.end(), isStandIn))
            report(conflict->key, std::move(conflict->message));
    }

    for (const Value::Member& member : value.members()) {
        if (!hasRoomFor(Severity::Mistake, *problems_)) return;
        if (descriptor.find(member.key) || (!reservedKey.empty() && member.key == reservedKey)) continue;
        std::vector<std::string_view> known = descriptor.keys();
        if (!reservedKey.empty()) known.push_back(reservedKey);
        if (const Severity severity = severityOfUnknownKey(member.key, known); hasRoomFor(severity, *problems_))
            report(member.key,
                   misplacedKeyMessage(descriptor, member.key).value_or(unknownKeyMessage(member.key, known)),
                   severity);
    }
}

void RecordReader::readField(const TypeDescriptor& descriptor, const Field& field, const Value* given, void* record) {
    if (field.type == FieldType::Record) {
        // Null takes away a record that a template gives.
        const Hash motionBefore = motionKey_;
        if (given && !given->isNull()) readRecord(*field.descriptors.front(), *given, field.emplace(record, 0));
        if (field.descriptors.front()->movesNothing) motionKey_ = motionBefore;
    } else if (!given && field.isRequired()) {
        report({}, "this is missing; expected " + expectation(field));
    } else if (!given) {
        if (!field.isContainer()) accept(field, field.defaultValue, nullptr);
    } else if (namesProperty(descriptor, field, *given)) {
        if (const std::optional<Value> number = withProperty(field, given->text())) accept(field, *number, record);
    } else if (passes(field, *given)) {
        if (field.type == FieldType::List)
            readItems(field, given->items(), record);
        else if (field.type == FieldType::NamedNumbers)
            readNamedNumbers(descriptor, field, *given, record);
        else
            accept(field, *given, record);
    }
}

void RecordReader::readItems(const Field& field, const Value::Array& items, void* record) {
    std::unordered_set<std::string_view> ids;
    for (std::size_t position = 0; position < items.size() && hasRoomFor(Severity::Error, *problems_); ++position) {
        const std::string& id = items[position]["id"].text();
        path_.push_back(stepOf(field, items[position], position));
        if (field.descriptors.front()->find("id") && isId(id) && !ids.insert(id).second)
            report("id", fmt::format("duplicate id: \"{}\" is already in this list; give each item its own", id));
        if (!id.empty() && !field.hasIds() && field.descriptors.front()->find("id") &&
            id.find_first_not_of("0123456789") == std::string::npos)
            report("id", "a number would be taken for a position in this list; put a letter in the id");
        readItem(field, items[position], record);
        path_.pop_back();
    }
}

void RecordReader::readItem(const Field& field, const Value& item, void* record) {
    if (const std::optional<std::size_t> kind = field.kindOf(item)) {
        readRecord(*field.descriptors[*kind], item, field.emplace(record, *kind), field.hasKinds() ? "type" : "");
        return;
    }
    if (field.skipsItem) field.skipsItem(record);
    std::vector<std::string_view> kinds(field.descriptors.size());
    std::ranges::transform(field.descriptors, kinds.begin(), &TypeDescriptor::key);
    const Value& type = item["type"];
    if (!item.isObject())
        report({}, mismatch("an object", item));
    else if (!type.isText())
        report("type", mismatch(fmt::format("a type such as \"{}\"", kinds.front()), type) + caseHint(item, "type"));
    else if (hasRoomFor(Severity::Mistake, *problems_))
        report("type", unknownKeyMessage(type.text(), kinds), Severity::Mistake);
}

void RecordReader::readNamedNumbers(const TypeDescriptor& descriptor, const Field& field, const Value& given,
                                    void* record) {
    Value::Object numbers;
    for (const auto& [name, value] : given.members()) {
        path_.push_back(name);
        if (!value.isNull()) references_.push_back({joinPath(path_), field.textKind, name});
        if (namesProperty(descriptor, *field.entry, value))
            numbers.push_back({name, withProperty(*field.entry, value.text()).value_or(Value())});
        else if (passes(*field.entry, value))
            numbers.push_back({name, value});
        path_.pop_back();
    }
    accept(field, numbers, record);
}

std::optional<Value> RecordReader::withProperty(const Field& field, const std::string& text) {
    const std::optional<NameUse> use = NameUse::parse(text);
    if (!use || !isId(use->name)) {
        report({}, mismatch(R"("$name", or a name and two numbers as in "$fear 0.5..3")", text));
        return std::nullopt;
    }
    const std::optional<NamedNumber> named = property_ ? property_(use->name) : std::nullopt;
    if (!named) {
        const std::vector<std::string> names = names_ ? names_() : std::vector<std::string>();
        const std::vector<std::string_view> offered(names.begin(), names.end());
        report({}, fmt::format("there is no property \"{}\"{}{}", use->name,
                               field.isPerMember ? ", and no such counter or fact" : "",
                               offered.empty() ? "; add it to the properties of this entity or a parent"
                                               : suggestion(use->name, offered)));
        return std::nullopt;
    }
    double number = use->numberFor(named->value);
    if (named->isPerMember && !field.isPerMember) {
        report({}, fmt::format("all members share this field, so it takes a number or a property, and \"{}\" is each "
                               "member's own",
                               use->name));
        return std::nullopt;
    }
    if (named->isPerMember) {
        if (field.type == FieldType::Integer) number = std::round(number);
        number = std::clamp(number > 0 ? number : 1, field.limits.least, field.limits.most);
        if (field.effect != Effect::Visual) motionKey_.addText(text);
    } else if (const std::optional<Problem> problem = checkValue(field, number)) {
        report({}, fmt::format("{} in {}", problem->message, text));
        return std::nullopt;
    }
    propertyUses_.push_back({*use, {path_.begin() + std::ptrdiff_t(rootSteps_), path_.end()}, *named});
    return number;
}

bool RecordReader::passes(const Field& field, const Value& value) {
    std::optional<Problem> problem = checkValue(field, value);
    if (problem) report(problem->where, problem->message + dollarHint(field, value));
    return !problem;
}

std::string RecordReader::dollarHint(const Field& field, const Value& value) const {
    const std::string& text = value.text();
    if (field.textKind == TextKind::Value && text.starts_with('$')) return "; leave out the $";
    if (!field.isPerMember || !field.isNumeric()) return {};
    if (property_ && property_(text)) return fmt::format(R"(; write "${}")", text);
    return text.find('$') == std::string::npos ? "" : R"(; to scale or reverse a name, write as in "$fear 1..0")";
}

void RecordReader::accept(const Field& field, const Value& value, void* record) {
    if (record) field.store(record, field, value);
    if (field.effect == Effect::Restart) addNumbersAndTexts(startKey_, value);
    if (field.effect != Effect::Visual) addNumbersAndTexts(motionKey_, value);
    if (!isReference(field.textKind) && field.textKind != TextKind::Event && field.textKind != TextKind::Fact) return;
    if (value.isText())
        references_.push_back({joinPath(path_), value.text().starts_with('@') ? TextKind::Recalled : field.textKind,
                               value.text(), !field.noneLabel.empty()});
    for (std::size_t position = 0; position < value.items().size(); ++position)
        references_.push_back(
            {fmt::format("{}.{}", joinPath(path_), position), field.textKind, value.items()[position].text()});
}

void RecordReader::report(std::string_view step, std::string message, Severity severity) {
    std::string where = joinPath(path_);
    if (!step.empty()) where.append(where.empty() ? "" : ".").append(step);
    addIfRoom(*problems_, {std::move(where), std::move(message), severity});
}

}  // namespace covey
