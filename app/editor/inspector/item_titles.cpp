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
    QStringList words{translated(kind.label).toLower()};
    if (condition["not"].flag()) words.prepend(QCoreApplication::translate("Inspector", "not"));
    // A distance has to follow its comparison.
    const qsizetype targetAt = kind.find("distance") ? 0 : words.size();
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

QString conditionsOf(const Value& transition, const Scene& scene) {
    QStringList conditions;
    for (const Value& condition : transition["when"].items()) {
        const TypeDescriptor* kind = Transition::descriptor().find("when")->descriptorOf(condition);
        conditions << (kind ? conditionInWords(*kind, condition, scene) : textOf(condition["type"]));
    }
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
    return (steps.size() > 3 && !kind->isKind ? QString::fromStdString(steps[2]) : translated(kind->label)) + ": " +
           translated(field->label);
}

}  // namespace covey
