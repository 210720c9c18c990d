#include "app/editor/inspector/item_titles.h"

#include <QCoreApplication>

#include "app/editor/inspector/row_layout.h"
#include "app/editor/inspector/typed_text.h"
#include "core/scene/components.h"
#include "core/scene/settings.h"
#include "core/schema/records/record_access.h"

namespace covey {
namespace {

QString conditionInWords(const TypeDescriptor& kind, const Value& condition, const Scene& scene) {
    // A comparison reads as it would be said: "fear above 0.5".
    if (const Field* comparison = kind.find("value") ? kind.find("is") : nullptr) {
        const std::string& is = TypeDescriptor::valueOf(*comparison, condition).text();
        const auto choice = std::ranges::find(comparison->choices, is, &Choice::key);
        return QString("%1 %2%3 %4")
            .arg(textOf(condition[kind.fields.front().key]),
                 condition["not"].flag() ? QCoreApplication::translate("Inspector", "not") + ' ' : QString(),
                 translated(choice->label).toLower(), textOf(TypeDescriptor::valueOf(*kind.find("value"), condition)));
    }
    QStringList words{translated(kind.label).toLower()};
    if (condition["not"].flag()) words.prepend(QCoreApplication::translate("Inspector", "not"));
    // As in "Fox closer than 3 m", but "hears Fox 3 m".
    const qsizetype targetAt = kind.find("distance") && kind.key != "hears" ? 0 : words.size();
    if (const Entity* target = scene.find(condition["target"].text()))
        words.insert(targetAt, QString::fromStdString(target->label()).simplified());
    else if (condition.find("target"))
        words.insert(targetAt, textOf(condition["target"]));
    for (const Field& field : kind.fields) {
        const Value& value = TypeDescriptor::valueOf(field, condition);
        if (field.key == "target" || (!field.headsItem && (field.key == "not" || !condition.find(field.key)))) continue;
        words << (textOf(value) + (value.isNumber() ? ' ' + QString::fromUtf8(field.unit) : QString())).trimmed();
    }
    return words.join(' ');
}

}  // namespace

QString wordsOf(const Field& list, const Value& item, const Scene& scene) {
    const TypeDescriptor* kind = list.descriptorOf(item);
    return kind ? conditionInWords(*kind, item, scene) : textOf(item["type"]);
}

QString subjectOfTerm(const Value& term, const Scene& scene) {
    Value subject = term;
    for (const char* key : {"from", "to", "distance", "viewAngle"}) subject.erase(key);
    const QString negation = term["not"].flag() ? QCoreApplication::translate("Inspector", "not") + ' ' : QString();
    if (term["type"].text() == "value") return negation + textOf(term["name"]);
    const Field& list = *Rule::descriptor().find("when");
    const TypeDescriptor* kind = list.descriptorOf(term);
    if (!kind || term["target"].text().empty()) return wordsOf(list, subject, scene);
    const Entity* target = scene.find(term["target"].text());
    return negation + translated(kind->label).toLower() + ": " +
           (target ? QString::fromStdString(target->label()).simplified() : textOf(term["target"]));
}

QString termsOf(const Value& rule, const Scene& scene) {
    QStringList terms;
    for (const Value& term : rule["when"].items()) terms << subjectOfTerm(term, scene);
    return QCoreApplication::translate("Inspector", "%1  ←  %2")
        .arg(textOf(rule["fact"]), terms.isEmpty() ? QCoreApplication::translate("Inspector", "always")
                                                   : terms.join(QCoreApplication::translate("Inspector", " and ")));
}

QString titleOfGoal(const Value& goals, const Value& goal, const Scene& scene) {
    const auto kindOf = [](const Value& one) { return Behavior::descriptor().find("goals")->descriptorOf(one); };
    if (!goal["name"].text().empty()) return textOf(goal["name"]).simplified();
    if (!kindOf(goal)) return textOf(goal["id"]);
    QString title = translated(kindOf(goal)->label);
    if (std::ranges::count(goals.items(), kindOf(goal), kindOf) == 1) return title;

    // An id that the user has typed tells it from the others best, and otherwise where it leads.
    if (!goal["id"].text().starts_with(goal["type"].text() + '-')) return title + ": " + textOf(goal["id"]);
    const auto aimOf = [](const Value& one) { return one[one.find("path") ? "path" : "target"].text(); };
    const Entity* aim = scene.find(aimOf(goal));
    if (!aimOf(goal).empty()) title += ": " + QString::fromStdString(aim ? aim->label() : aimOf(goal)).simplified();
    const auto twins = std::count_if(goals.items().data(), findItem(goals, goal["id"].text()), [&](const Value& one) {
        return kindOf(one) == kindOf(goal) && aimOf(one) == aimOf(goal);
    });
    return twins == 0 ? title : title + ' ' + QString::number(twins + 1);
}

QString conditionsOf(const Value& transition, const Scene& scene) {
    QStringList conditions;
    for (const Value& condition : transition["when"].items())
        conditions << wordsOf(*Transition::descriptor().find("when"), condition, scene);
    return conditions.isEmpty() ? QCoreApplication::translate("Inspector", "at once")
                                : conditions.join(QCoreApplication::translate("Inspector", " and "));
}

QString titleOfField(const Value& components, const std::string& path) {
    const FieldPath steps = splitPath(path);
    if (steps.size() == 2 && steps[0] == Transform::descriptor().key && Transform::descriptor().find(steps[1]))
        return translated(Transform::descriptor().find(steps[1])->label);
    if (const Field* setting = steps.size() == 1 ? Settings::descriptor().find(path) : nullptr)
        return translated(setting->label);
    const Field* field = fieldAt(Components::descriptor(), components, steps);
    if (!field) return QString::fromStdString(path);
    const TypeDescriptor& component = *Components::descriptor().find(steps[0])->descriptors.front();
    const Field& list = *component.find(steps[1]);
    const TypeDescriptor* kind =
        steps.size() > 3 ? list.descriptorOf(*itemAt(list, components[steps[0]][steps[1]], steps[2])) : &component;
    const Value& goals = components["behavior"]["goals"];
    if (steps.size() == 5 && steps[3] == "weights") {
        const Value* goal = findItem(goals, steps[4]);
        return QString::fromStdString(steps[2]) + ": " +
               QCoreApplication::translate("Inspector", "Weight of %1")
                   .arg(goal ? titleOfGoal(goals, *goal, {}) : QString::fromStdString(steps[4]));
    }
    if (steps.size() <= 3) return translated(kind->label) + ": " + translated(field->label);

    const Value& item = *itemAt(list, components[steps[0]][steps[1]], steps[2]);
    QString title = kind->isKind ? translated(kind->label) : QString::fromStdString(steps[2]);
    if (steps[1] == "goals") title = titleOfGoal(goals, item, {});
    if (kind == &Transition::descriptor())
        title = (item.find("from") ? textOf(item["from"]) : QString("*")) + " → " + textOf(item["to"]);
    // A condition or an action of an item goes by its own kind too.
    if (const Field* inner = steps.size() == 6 ? kind->find(steps[3]) : nullptr;
        inner && inner->type == FieldType::List)
        title += ", " + translated(inner->descriptorOf(*itemAt(*inner, item[steps[3]], steps[4]))->label);
    return title + ": " + translated(field->label);
}

}  // namespace covey
