#include "app/editor/inspector/inspector_model.h"

#include <algorithm>

#include "app/editor/document.h"
#include "app/editor/selection_model.h"
#include "core/edit/item_edits.h"
#include "core/edit/scene_edits.h"
#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/schema/field_path.h"

namespace covey {

InspectorModel::InspectorModel(Document& document, const SelectionModel& selection)
    : document_(&document), selection_(&selection) {
    const auto startAfresh = [this] {
        refusal_.reset();
        rebuild();
    };
    connect(&document, &Document::sceneChanged, this, startAfresh);
    connect(&selection, &SelectionModel::changed, this, startAfresh);
    connect(&selection, &SelectionModel::pointedAt, this, &InspectorModel::reveal);
    connect(&document, &Document::gestureCanceled, this, [this] { isDragCanceled_ = isDragging_; });
    rebuild();
}

const Scene& InspectorModel::scene() const { return document_->scene(); }

void InspectorModel::set(const RowSpec& row, const std::optional<Value>& value) {
    const QString name = (value ? tr("Change %1") : tr("Reset %1")).arg(translated(row.field->label));
    if (!value || !row.field->isRequired()) {
        conclude(row, document_->apply(name, withField(scene(), row.fieldPath, value)));
        return;
    }
    // An item whose id is changed is still the one that was open.
    const std::string item = row.path.substr(0, row.path.rfind('.'));
    isOpen_[item.substr(0, item.rfind('.') + 1) + value->text()] = true;
    conclude(row, document_->apply(name, withItemRenamed(scene(), item, *value)));
}

void InspectorModel::preview(const RowSpec& row, const Value& value) {
    isDragging_ = true;
    if (isDragCanceled_) return;
    conclude(row, document_->preview(tr("Change %1").arg(translated(row.field->label)),
                                     withField(scene(), row.fieldPath, value)));
}

void InspectorModel::endDrag() {
    isDragging_ = isDragCanceled_ = false;
    document_->finishGesture();
}

void InspectorModel::add(const RowSpec& row, const std::string& key) {
    const bool isItem = row.kind == RowKind::AddItem;
    const Table& kind = isItem ? **std::ranges::find(row.field->tables, key, &Table::key)
                               : *Components::table().find(key)->tables.front();
    const std::optional<Problem> refusal = document_->apply(
        tr("Add %1").arg(translated(kind.label)),
        isItem ? withItem(scene(), row.path, *row.field, kind) : withComponent(scene(), row.path, key));
    conclude(row, refusal);
    if (refusal) return;
    const Value::Array items = isItem ? fieldValue(scene(), row.path)->items() : Value::Array();
    reveal(row.path + '.' + (isItem ? stepOf(*row.field, items.back(), items.size() - 1) : key));
}

void InspectorModel::reveal(const std::string& path) {
    // Each heading that is opened may show a row that is nearer still.
    while (true) {
        std::vector<RowSpec> specs = layOut();
        const RowSpec* nearest = nearestRow(specs, path);
        if (!nearest) return;
        if (nearest->isOpen) {
            emit revealed(int(nearest - specs.data()));
            return;
        }
        setOpen(nearest->foldKey, true);
    }
}

void InspectorModel::remove(const RowSpec& row) {
    const FieldPath steps = splitPath(row.path);
    conclude(row, document_->apply(tr("Remove %1").arg(row.label), row.kind == RowKind::Section
                                                                       ? withoutComponent(scene(), steps[0], steps[1])
                                                                       : withoutItem(scene(), row.path)));
}

void InspectorModel::moveUp(const RowSpec& row) {
    if (row.movesUpIn)
        conclude(row,
                 document_->apply(tr("Move %1 Up").arg(row.label), withItemMovedUp(scene(), row.path, *row.movesUpIn)));
}

void InspectorModel::refuse(const RowSpec& row, Problem problem) {
    // The mistake shows where it was made, and says so if it is another field that objects.
    if (!problem.where.starts_with(row.path)) problem.message = problem.text();
    problem.where = row.path;
    refusal_ = std::move(problem);
    rebuild();
}

void InspectorModel::setOpen(const std::string& foldKey, bool isOpen) {
    isOpen_[foldKey] = isOpen;
    rebuild();
}

void InspectorModel::conclude(const RowSpec& row, std::optional<Problem> refusal) {
    if (refusal) {
        refuse(row, std::move(*refusal));
    } else {
        refusal_.reset();
        rebuild();
    }
}

std::vector<RowSpec> InspectorModel::layOut() const {
    Problems problems = document_->warnings();
    if (refusal_) problems.insert(problems.begin(), *refusal_);
    return layOutRows(scene(), selection_->get().entity, problems, [this](const std::string& key, bool byDefault) {
        const auto found = isOpen_.find(key);
        return found == isOpen_.end() ? byDefault : found->second;
    });
}

void InspectorModel::rebuild() {
    std::vector<RowSpec> specs = layOut();
    for (std::size_t at = 0; at < std::max(specs.size(), rows_.size());) {
        const auto isSame = [&](const RowSpec& spec) {
            return spec.isSameRowAs(rows_[at]->spec()) && spec.field == rows_[at]->spec().field;
        };
        const auto rest = specs.begin() + std::ptrdiff_t(at);
        if (at < rows_.size() && std::none_of(rest, specs.end(), isSame)) {
            InspectorRow* gone = rows_[at];
            beginRemoveRows({}, int(at), int(at));
            rows_.erase(rows_.begin() + std::ptrdiff_t(at));
            endRemoveRows();
            // Later, because it may be what asked for this edit; and after its view, which has just been let go.
            gone->deleteLater();
        } else if (at < rows_.size() && isSame(*rest)) {
            rows_[at++]->update(std::move(*rest));
        } else {
            beginInsertRows({}, int(at), int(at));
            rows_.insert(rows_.begin() + std::ptrdiff_t(at++), new InspectorRow(*this, std::move(*rest)));
            endInsertRows();
        }
    }
}

}  // namespace covey
