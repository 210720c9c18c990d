#include "app/editor/inspector/row_marks.h"

#include <QCoreApplication>

#include "core/edit/key_edits.h"
#include "core/scene/components.h"
#include "core/scene/parameters/animate.h"
#include "core/scene/scene_index.h"
#include "core/schema/records/record_access.h"

namespace covey {
namespace {

/// Without the entity's id.
FieldPath stepsWithin(const std::string& path) {
    FieldPath steps = splitPath(path);
    steps.erase(steps.begin());
    return steps;
}

void noteDifference(RowSpec& row, const Value& other) {
    if (other == row.value) return;
    if (row.field->type != FieldType::Vector || !row.value.isArray() || !other.isArray()) {
        row.mixed = true;
        return;
    }
    row.mixed.editItems().resize(3);
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (other.items()[axis] != row.value.items()[axis]) row.mixed.editItems()[axis] = true;
}

/// False if the entity lacks what the row stands for.
bool shareRow(RowSpec& row, const FieldPath& steps, const Entity& entity, const Value& components) {
    if (row.kind == RowKind::AddComponent) return true;
    const bool isHeader = steps.empty() || EntityHeader::descriptor().find(steps[0]);
    if (!isHeader && steps[0] != Transform::descriptor().key && !components[steps[0]].isObject()) return false;
    const Result<Value> value = isHeader ? mergedValueAt(EntityHeader::descriptor(), entity.json(), steps)
                                         : mergedValueAt(Components::descriptor(), components, steps);
    if (value && !row.fieldPath.empty()) noteDifference(row, *value);
    return bool(value);
}

}  // namespace

void markKeys(std::vector<RowSpec>& rows, const Scene& scene, const std::string& id, double time) {
    const Animation animation = animationOf(scene, id);
    for (RowSpec& row : rows) {
        if (row.fieldPath.empty() || !takesKeys(*row.field, stepsWithin(row.fieldPath))) continue;
        row.keying = Keying::Possible;
        const Track* track = animation.find(joinPath(stepsWithin(row.fieldPath)));
        if (!track) continue;
        row.keying = keyAt(animation, *track, time) ? Keying::AtKey : Keying::Animated;
        row.isSet = false;
        row.value = valueOfTrack(animation, *track, time);
    }
}

void markOverrides(std::vector<RowSpec>& rows, const Scene& scene, const std::string& id) {
    const Entity& entity = *scene.find(id);
    if (entity.basedOn().empty()) return;
    const SceneIndex index(scene);
    for (RowSpec& row : rows)
        row.isOverride =
            row.isSet && fieldAt(Components::descriptor(), index.inherited(entity), stepsWithin(row.fieldPath));
}

void shareRows(std::vector<RowSpec>& rows, const Scene& scene, const Selection& selection) {
    std::erase_if(rows, [](const RowSpec& row) {
        return row.kind == RowKind::Title || row.kind == RowKind::Ramp || row.kind == RowKind::AddItem ||
               (row.field && row.field->isRequired());
    });
    std::vector<std::optional<FieldPath>> steps;
    steps.reserve(rows.size());
    for (const RowSpec& row : rows) steps.emplace_back(stepsWithin(row.fieldPath.empty() ? row.path : row.fieldPath));
    const SceneIndex index(scene);
    for (const std::string& id : selection.others) {
        const Entity* entity = index.find(id);
        const Value components = entity ? index.components(*entity) : Value();
        for (std::size_t at = 0; entity && at < rows.size(); ++at)
            if (std::optional<FieldPath>& own = steps[at]; own && !shareRow(rows[at], *own, *entity, components))
                own.reset();
    }
    std::vector<RowSpec> shared{
        {.kind = RowKind::Section,
         .label = QCoreApplication::translate("Inspector", "%1 entities").arg(selection.others.size() + 1)}};
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (!steps[at]) continue;
        RowSpec& row = shared.emplace_back(std::move(rows[at]));
        row.isRemovable = row.isRemovable && row.kind == RowKind::Section;
        row.isSet = row.isSet || !row.mixed.isNull();

        row.list = nullptr;
    }
    rows = std::move(shared);
}

}  // namespace covey
