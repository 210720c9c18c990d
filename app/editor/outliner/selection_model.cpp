#include "app/editor/outliner/selection_model.h"

#include "app/editor/document/document.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"

namespace covey {

SelectionModel::SelectionModel(const Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, [this] { set({}); });
    connect(&document, &Document::sceneChanged, this, [this] { set(selection_); });
}

void SelectionModel::set(Selection selection) {
    if (!selection.others.empty()) {
        const SceneIndex index(document_->scene());
        std::vector<std::string> ids = selection.ids();
        std::erase_if(ids, [&](const std::string& id) { return !index.find(id); });
        selection = Selection::of(std::move(ids));
    }
    if (!document_->scene().find(selection.entity)) selection = {};
    if (selection.point &&
        !fieldValue(document_->scene(), selection.entity + ".path.points." + std::to_string(*selection.point)))
        selection.point.reset();
    if (selection == selection_) return;
    selection_ = std::move(selection);
    ++revision_;
    emit changed();
}

void SelectionModel::select(const QString& path) {
    const std::string id = path.section('.', 0, 0).toStdString();
    // Pointing at a field keeps the member that is selected.
    if (!path.contains('.') || id != selection_.entity || !selection_.others.empty()) set({id});
    if (path.contains('.')) emit pointedAt(path.toStdString());
}

void SelectionModel::toggle(QVariantMap& ids, const QString& id) {
    if (ids.remove(id) == 0) ids[id] = true;
    emit masksChanged();
}

void SelectionModel::setMasks(const QStringList& hidden, const QStringList& locked) {
    hidden_ = locked_ = {};
    for (const QString& id : hidden) hidden_[id] = true;
    for (const QString& id : locked) locked_[id] = true;
    emit masksChanged();
}

std::vector<std::string> SelectionModel::hiddenIds() const {
    std::vector<std::string> ids;
    for (const QString& id : hidden_.keys()) ids.push_back(id.toStdString());
    return ids;
}

std::vector<std::string> SelectionModel::unpickableIds() const {
    std::vector<std::string> ids = hiddenIds();
    for (const QString& id : locked_.keys()) ids.push_back(id.toStdString());
    return ids;
}

}  // namespace covey
