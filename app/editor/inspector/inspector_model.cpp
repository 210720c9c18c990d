#include "app/editor/inspector/inspector_model.h"

#include <algorithm>

#include <QFileInfo>
#include <QScopedValueRollback>

#include "app/editor/document/document.h"
#include "app/editor/inspector/row_marks.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/item_edits.h"
#include "core/edit/key_edits.h"
#include "core/edit/scene_edits.h"
#include "core/edit/transform_edits.h"
#include "core/edit/tree_edits.h"
#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/scene/rewrite_texts.h"
#include "core/schema/records/field_path.h"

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

AssetStore& InspectorModel::assets() const { return document_->assets(); }

double InspectorModel::frameRate() const { return document_->resolved()->settings.exportFps; }

void InspectorModel::showOnly(std::function<bool(const Field&)> accepts) {
    accepts_ = std::move(accepts);
    rebuild();
}

void InspectorModel::setTime(double time) {
    const auto isAnimated = [](const InspectorRow* row) { return row->spec().keying >= Keying::Animated; };
    if (std::exchange(time_, time) != time && std::ranges::any_of(rows_, isAnimated)) rebuild();
}

Result<Scene> InspectorModel::withEachSelected(
    const std::string& path, const std::function<Result<Scene>(Scene, const std::string&)>& edit) const {
    const Selection& selection = selection_->get();
    if (selection.others.empty()) return edit(scene(), path);
    return withEach(scene(), selection.ids(), [&](Scene part, const std::string& id) {
        return edit(std::move(part), id + path.substr(selection.entity.size()));
    });
}

Result<Scene> InspectorModel::withValue(const RowSpec& row, const std::optional<Value>& value,
                                        const QString& part) const {
    return withEachSelected(row.fieldPath, [&](Scene before, const std::string& path) -> Result<Scene> {
        if (!value || path == row.fieldPath || row.field->type != FieldType::Vector || part.isEmpty())
            return withFieldEdited(std::move(before), path, value, time_);
        Result<Value> own = valueAtTime(before, path, time_);
        if (!own) return own.problems();
        own->editItems().at(part.toUInt()) = value->items().at(part.toUInt());
        return withFieldEdited(std::move(before), path, *own, time_);
    });
}

void InspectorModel::toggleKey(const RowSpec& row) {
    conclude(
        row,
        document_->apply(
            (row.keying == Keying::AtKey ? tr("Remove Key of %1") : tr("Key %1")).arg(translated(row.field->label)),
            withEachSelected(row.fieldPath, [&](Scene before, const std::string& path) {
                return withKeyToggled(std::move(before), path, time_);
            })));
}

void InspectorModel::toggleMute(const RowSpec& row) {
    const bool mutes = !row.isMuted.value_or(false);
    conclude(row, document_->apply((mutes ? tr("Mute %1") : tr("Unmute %1")).arg(row.label),
                                   withEachSelected(row.mutePath, [&](Scene before, const std::string& path) {
                                       return withField(std::move(before), path, Value(mutes));
                                   })));
}

void InspectorModel::applyOverride(const RowSpec& row) {
    conclude(row, document_->apply(tr("Apply %1 to Template").arg(translated(row.field->label)),
                                   withOverrideApplied(scene(), row.fieldPath)));
}

void InspectorModel::chooseFile(const RowSpec& row, const QString& chosen) {
    if (row.field->textKind == TextKind::Model && convertModel_)
        convertModel_(chosen, [this, row](const QString& path) { setFile(row, path); });
    else
        setFile(row, chosen);
}

void InspectorModel::setFile(const RowSpec& row, const QString& path) {
    if (path.isEmpty()) return;
    const std::string old = row.value.text();
    const QFileInfo file(QString::fromStdString(old));
    if (!file.isAbsolute() || file.exists())
        set(row, Value(path.toStdString()));
    else
        conclude(row, document_->apply(tr("Relink %1").arg(file.fileName()),
                                       withAssetPaths(scene(), [&](const std::string& used) {
                                           return used == old ? path.toStdString() : used;
                                       })));
}

void InspectorModel::set(const RowSpec& row, const std::optional<Value>& value, const QString& part) {
    const QString name = (value ? tr("Change %1") : tr("Reset %1")).arg(translated(row.field->label));
    if (value && row.field->textKind == TextKind::Fact && selection_->get().others.empty()) {
        conclude(row, document_->apply(name, withFactChanged(scene(), row.fieldPath, *value)));
        return;
    }
    if (value && row.field == EntityHeader::descriptor().find("id")) {
        changeId(row, value->text());
        return;
    }
    if (!value || !row.field->isId() || row.field->key != "id") {
        conclude(row, document_->apply(name, withValue(row, value, part)));
        return;
    }
    // An item whose id is changed is still the one that was open.
    const std::string item = row.path.substr(0, row.path.rfind('.'));
    isOpen_[item.substr(0, item.rfind('.') + 1) + value->text()] = true;
    conclude(row, document_->apply(name, withItemRenamed(scene(), item, *value)));
}

void InspectorModel::changeId(const RowSpec& row, const std::string& id) {
    // The row goes with the selection, which loses the entity for a moment.
    const RowSpec own = row;  // NOLINT(performance-unnecessary-copy-initialization)
    const std::string old = selection_->get().entity;
    const std::optional<Problem> refusal = document_->apply(tr("Change Id"), withIdChanged(scene(), old, id));
    conclude(own, refusal);
    if (!refusal && id != old) emit idChanged(old, id);
}

void InspectorModel::preview(const RowSpec& row, const Value& value, const QString& part) {
    isDragging_ = true;
    if (isDragCanceled_) return;
    conclude(row, document_->preview(tr("Change %1").arg(translated(row.field->label)), withValue(row, value, part)));
}

void InspectorModel::endDrag() {
    isDragging_ = isDragCanceled_ = false;
    document_->finishGesture();
}

void InspectorModel::add(const RowSpec& row, const std::string& key) {
    const bool isItem = row.kind == RowKind::AddItem;
    const TypeDescriptor& kind = isItem ? **std::ranges::find(row.field->descriptors, key, &TypeDescriptor::key)
                                        : *Components::descriptor().find(key)->descriptors.front();
    const std::optional<Problem> refusal =
        document_->apply(tr("Add %1").arg(translated(kind.label)),
                         isItem ? withItem(scene(), row.path, *row.field, kind)
                                : withEachSelected(row.path, [&](Scene before, const std::string& id) -> Result<Scene> {
                                      if (fieldValue(before, id + '.' + key)->isObject()) return before;
                                      return withComponent(std::move(before), id, key);
                                  }));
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
    conclude(row, document_->apply(tr("Remove %1").arg(row.label),
                                   withEachSelected(row.path, [&](const Scene& before, const std::string& path) {
                                       const FieldPath steps = splitPath(path);
                                       return row.kind == RowKind::Section
                                                  ? withoutComponent(before, steps[0], steps[1])
                                                  : withoutItem(before, path);
                                   })));
}

void InspectorModel::move(const RowSpec& row, std::size_t position) {
    if (row.list)
        conclude(row,
                 document_->apply(tr("Move %1").arg(row.label), withItemMoved(scene(), row.path, *row.list, position)));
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
    const Selection& selection = selection_->get();
    std::vector<RowSpec> rows =
        layOutRows(scene(), selection.entity, problems, [this](const std::string& key, bool byDefault) {
            const auto found = isOpen_.find(key);
            return accepts_ || (found == isOpen_.end() ? byDefault : found->second);
        });
    if (accepts_) std::erase_if(rows, [this](const RowSpec& row) { return !row.field || !accepts_(*row.field); });
    if (!scene().find(selection.entity)) {
        markKeys(rows, scene(), std::string(settingsId), time_);
        return rows;
    }
    if (!selection.others.empty()) shareRows(rows, scene(), selection);
    markKeys(rows, scene(), selection.entity, time_);
    if (selection.others.empty()) markOverrides(rows, scene(), selection.entity);
    return rows;
}

void InspectorModel::rebuild() {
    const QScopedValueRollback rebuilding(isRebuilding_, true);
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
