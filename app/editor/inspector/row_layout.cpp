#include "app/editor/inspector/row_layout.h"

#include <algorithm>

#include <QCoreApplication>

#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/typed_text.h"
#include "core/scene/components.h"
#include "core/scene/scene_index.h"
#include "core/scene/settings.h"

namespace covey {
namespace {

/// A record that is being laid out.
struct Record {
    const TypeDescriptor* descriptor;
    std::string path;
    const Value* shown;    ///< With what its template gives.
    const Value* written;  ///< Only what the entity itself sets.
    int depth = 0;
};

std::string below(const std::string& path, std::string_view step) { return std::string(path).append(".").append(step); }

bool isAtOrBelow(const std::string& path, const std::string& above) {
    return path == above || path.starts_with(above + '.');
}

/// An item's kind or its id, or what its descriptor says tells it from others: texts in a row, and the labels of flags.
/// A track is named as in the timeline, by its field among `components`.
QString titleOf(const Record& record, const std::string& id, const Value& components) {
    const TypeDescriptor& descriptor = *record.descriptor;
    if (&descriptor == &Track::descriptor() && !(*record.shown)["field"].text().empty())
        return titleOfField(components, (*record.shown)["field"].text());
    QString title = descriptor.isKind || !descriptor.find("id") || !descriptor.find("id")->isRequired()
                        ? translated(descriptor.label)
                        : QString::fromStdString(id);
    QStringList texts;
    for (const std::string_view key : descriptor.titleKeys) {
        const Field& field = *descriptor.find(key);
        const Value& value = TypeDescriptor::valueOf(field, *record.shown);
        if (value.flag()) title = translated(field.label) + ' ' + title.toLower();
        if (value.isArray()) texts << textOf(value);
        if (value.isText()) texts << (value.text().empty() ? "?" : nameOfItem(value.text()));
    }
    return texts.isEmpty() || texts == QStringList{"?"} ? title : texts.join("  →  ");
}

class Layout {
public:
    Layout(const Scene& scene, const IsOpen& isOpen) : scene_(&scene), isOpen_(&isOpen) {}

    std::vector<RowSpec> rows;

    void addSettings(const Scene& scene) {
        addSection({&Settings::descriptor(), std::string(settingsId), &scene.settings, &scene.settings}, false);
        if (const Value& animation = scene.settings[Animation::descriptor().key]; animation.isObject())
            addSection({&Animation::descriptor(), below(std::string(settingsId), Animation::descriptor().key),
                        &animation, &animation},
                       false);
    }

    void addEntity(const Scene& scene, const Entity& entity) {
        const Record header{&EntityHeader::descriptor(), entity.id(), &entity.json(), &entity.json()};
        const Field* name = header.descriptor->find("name");
        bind(rows.emplace_back(RowSpec{RowKind::Title, below(entity.id(), name->key)}), header, *name);
        addSection(header, false, false, name);

        components_ = SceneIndex(scene).components(entity);
        const Value& components = components_;
        for (const Field& field : Components::descriptor().fields) {
            // Every entity has a place, whether or not its file says so.
            const bool isTransform = field.descriptors.front() == &Transform::descriptor();
            if (isTransform || components[field.key].isObject())
                addSection({field.descriptors.front(), below(entity.id(), field.key), &components[field.key],
                            &entity.components()[field.key]},
                           !isTransform);
        }
        for (const auto& [key, value] : components.members())
            if (!Components::descriptor().find(key)) addUnknown(RowKind::Section, below(entity.id(), key), key, 0);
        rows.push_back({RowKind::AddComponent, entity.id(), QCoreApplication::translate("Inspector", "Add component")});
    }

private:
    /// Returns whether what is under it is shown.
    bool addHeading(RowSpec row, std::string foldKey, bool opensByDefault) {
        row.isOpen = (*isOpen_)(foldKey, opensByDefault);
        row.foldKey = std::move(foldKey);
        return rows.emplace_back(std::move(row)).isOpen;
    }

    void addSection(const Record& record, bool isRemovable, bool opensByDefault = true,
                    const Field* shownAbove = nullptr) {
        const bool isOverruled =
            !components_["cache"]["file"].text().empty() &&
            (record.descriptor == &Behavior::descriptor() || record.descriptor == &Bounds::descriptor());
        const QString label = translated(record.descriptor->label);
        const RowSpec row{.kind = RowKind::Section,
                          .path = record.path,
                          .label = isOverruled
                                       ? QCoreApplication::translate("Inspector", "%1 (unused while locked)").arg(label)
                                       : label,
                          .help = translated(record.descriptor->help),
                          .isRemovable = isRemovable};
        if (addHeading(row, std::string(record.descriptor->key), opensByDefault)) addFields(record, shownAbove);
    }

    void addUnknown(RowKind kind, std::string path, const std::string& name, int depth) {
        rows.push_back({.kind = kind,
                        .path = std::move(path),
                        .label = QString::fromStdString(name),
                        .depth = depth,
                        .isRemovable = true});
    }

    void addFields(const Record& record, const Field* shownAbove) {
        std::string_view group;
        bool isGroupOpen = true;
        for (const Field& field : record.descriptor->fields) {
            // A record has a section of its own.
            if (&field == shownAbove || field.type == FieldType::Record ||
                !record.descriptor->isShown(field, *record.shown))
                continue;
            if (field.textKind == TextKind::Counter && field.entry &&
                components_["stateMachine"]["counters"].items().empty())
                continue;
            if (field.key == "fieldOfView" && !(*record.shown)["focalLength"].isNull()) continue;
            if (field.group != group) {
                group = field.group;
                isGroupOpen = addHeading(
                    {.kind = RowKind::Group, .path = record.path, .label = translated(group), .depth = record.depth},
                    below(std::string(record.descriptor->key), group),
                    !field.isGroupFolded &&
                        (record.depth == 0 || field.type == FieldType::List || field.type == FieldType::NamedNumbers));
            }
            if (!isGroupOpen)
                rows.back().foldedPaths.push_back(below(record.path, field.key));
            else if (field.type == FieldType::List)
                addList(record, field);
            else if (field.type == FieldType::NamedNumbers)
                addOverrides(record, field);
            else
                bind(rows.emplace_back(RowSpec{RowKind::Field,
                                               below(record.path, field.key),
                                               translated(field.label),
                                               translated(field.help),
                                               {},
                                               record.depth}),
                     record, field);
        }
    }

    /// A row for each of the entity's goals, or of its counters.
    void addOverrides(const Record& owner, const Field& field) {
        const bool ofGoals = field.textKind == TextKind::Goal;
        const Value& items = ofGoals ? components_["behavior"]["goals"] : components_["stateMachine"]["counters"];
        for (const Value& item : items.items()) {
            const std::string& id = item["id"].text();
            const std::string path = below(below(owner.path, field.key), id);
            const Value own =
                ofGoals && !item.find("weight") ? Value(GoalBase().weight) : item[ofGoals ? "weight" : "rate"];
            rows.push_back({.kind = RowKind::Field,
                            .path = path,
                            .label = ofGoals ? titleOfGoal(items, item, *scene_) : QString::fromStdString(id),
                            .help = translated(field.help),
                            .depth = owner.depth,
                            .field = field.entry.get(),
                            .fieldPath = path,
                            .value = (*owner.shown)[field.key][id],
                            .isSet = (*owner.written)[field.key].find(id) != nullptr,
                            .slider = field.slider,
                            .numberIfUnset = own.number()});
        }
    }

    void addList(const Record& owner, const Field& list) {
        static const Value nothing;
        const std::string listPath = below(owner.path, list.key);
        const Value::Array& items = (*owner.shown)[list.key].items();
        for (std::size_t position = 0; position < items.size(); ++position) {
            const Value& item = items[position];
            const std::string id = stepOf(list, item, position);
            const Value* written = itemAt(list, (*owner.written)[list.key], id);
            const Record record{list.descriptorOf(item), below(listPath, id), &item, written ? written : &nothing,
                                owner.depth + 1};
            if (record.descriptor)
                addItem(record,
                        list.key == "goals" ? titleOfGoal((*owner.shown)[list.key], item, *scene_)
                                            : titleOf(record, id, components_),
                        items.size() > 1 ? &list : nullptr, position);
            else
                addUnknown(RowKind::Item, record.path, item["type"].text(), owner.depth);
        }
        rows.push_back({.kind = RowKind::AddItem,
                        .path = listPath,
                        .label = QCoreApplication::translate("Inspector", "Add %1").arg(translated(list.itemName)),
                        .depth = owner.depth,
                        .field = &list});
    }

    void addItem(const Record& record, const QString& title, const Field* list, std::size_t position) {
        const TypeDescriptor& descriptor = *record.descriptor;
        RowSpec row{.kind = RowKind::Item,
                    .path = record.path,
                    .label = title,
                    .help = translated(descriptor.help),
                    .depth = record.depth - 1,
                    .isRemovable = true,
                    .list = list,
                    .position = position};
        if (&descriptor == &Transition::descriptor()) row.detail = conditionsOf(*record.shown, *scene_);
        if (&descriptor == &Check::descriptor() && !(*record.shown)["when"].items().empty())
            row.detail = conditionsOf(*record.shown, *scene_);
        if (&descriptor == &Rule::descriptor()) row.detail = termsOf(*record.shown, *scene_);
        if (const auto mute = std::ranges::find(descriptor.fields, true, &Field::mutesItem);
            mute != descriptor.fields.end()) {
            row.isMuted = TypeDescriptor::valueOf(*mute, *record.shown).flag();
            row.mutePath = below(record.path, mute->key);
        }
        const auto head = std::ranges::find(descriptor.fields, true, &Field::headsItem);
        if (head != descriptor.fields.end()) bind(row, record, *head);
        const Field* shownAbove = row.field;
        if (descriptor.fields.size() == (shownAbove ? 1 : 0)) {
            rows.push_back(std::move(row));
            return;
        }
        const bool isOpen = addHeading(std::move(row), record.path, false);
        if (std::ranges::count(Rule::descriptor().find("when")->descriptors, &descriptor) > 0) {
            const auto endOf = [&](std::string_view key) {
                return TypeDescriptor::valueOf(*descriptor.find(key), *record.shown);
            };
            Value::Array ends{endOf("from"), endOf("to")};
            if (endOf("not").flag()) std::ranges::reverse(ends);
            rows.push_back({.kind = RowKind::Ramp,
                            .path = record.path,
                            .label = QString::fromUtf8(descriptor.find("to")->unit),
                            .depth = record.depth,
                            .value = ends});
        }
        if (isOpen) addFields(record, shownAbove);
    }

    void bind(RowSpec& row, const Record& record, const Field& field) const {
        row.field = &field;
        row.fieldPath = below(record.path, field.key);
        row.value = TypeDescriptor::valueOf(field, *record.shown);
        row.isSet = record.written->find(field.key) && !field.isRequired();
        row.slider = field.slider;
        // A state's limit stands in for the agent's.
        if (const Field* usual =
                record.descriptor == &State::descriptor() ? Agent::descriptor().find(field.key) : nullptr)
            if (const Value& number = TypeDescriptor::valueOf(*usual, components_["agent"]); number.isNumber())
                row.numberIfUnset = number.number();
        if (field.type == FieldType::Waypoints)
            row.numberIfUnset = TypeDescriptor::valueOf(*record.descriptor->find("radius"), *record.shown).number();
        if (!field.describedBy) return;
        const auto sibling = [&](std::string_view key) {
            return TypeDescriptor::valueOf(*record.descriptor->find(key), *record.shown);
        };
        row.slider = {sibling(field.describedBy->least).number(), sibling(field.describedBy->most).number()};
        if (const Value help = sibling(field.describedBy->help); !help.text().empty())
            row.help = QString::fromStdString(help.text());
    }

    const Scene* scene_;
    const IsOpen* isOpen_;
    Value components_;
};

}  // namespace

std::vector<RowSpec> layOutRows(const Scene& scene, const std::string& entityId, const Problems& problems,
                                const IsOpen& isOpen) {
    Layout layout(scene, isOpen);
    if (const Entity* entity = scene.find(entityId))
        layout.addEntity(scene, *entity);
    else
        layout.addSettings(scene);

    for (const Problem& problem : problems)
        if (RowSpec* row = nearestRow(layout.rows, problem.where); row && !row->problem) row->problem = problem;
    return std::move(layout.rows);
}

RowSpec* nearestRow(std::vector<RowSpec>& rows, const std::string& path) {
    RowSpec* nearest = nullptr;
    for (RowSpec& row : rows) {
        const auto holdsIt = [&](const std::string& above) { return isAtOrBelow(path, above); };
        if (std::ranges::any_of(row.foldedPaths, holdsIt)) return &row;
        if (holdsIt(row.path) && (!nearest || row.path.size() > nearest->path.size())) nearest = &row;
    }
    return nearest;
}

QString nameOfItem(const std::string& id) {
    if (id.starts_with('#')) return QCoreApplication::translate("Inspector", "Any %1").arg(QString::fromStdString(id));
    return id == anyState ? QCoreApplication::translate("Inspector", "Any other") : QString::fromStdString(id);
}

QString translated(std::string_view fieldText) {
    return QCoreApplication::translate("Fields", std::string(fieldText).c_str());
}

}  // namespace covey
