#include "app/editor/document/view_state.h"

#include "app/editor/document/document.h"
#include "app/editor/document/user_folder.h"
#include "app/editor/outliner/selection_model.h"
#include "app/files/whole_file.h"

namespace covey {
namespace {

constexpr int viewStateVersion = 1;

}  // namespace

ViewState::ViewState(const Document& document, SelectionModel& selection)
    : document_(&document), selection_(&selection) {
    connect(&document, &Document::replaced, this, &ViewState::load);
    connect(&document, &Document::saved, this, &ViewState::followSave);
    connect(&selection, &SelectionModel::masksChanged, this, [this] {
        for (const auto& [key, ids] : {std::pair{"hidden", selection_->hidden()}, {"locked", selection_->locked()}})
            if (values_.value(key).toStringList() != ids) set(key, ids);
    });
}

std::optional<QPointF> ViewState::boxOf(const QString& state) const {
    const QVariant middle = values_.value("boxes/" + state);
    return middle.isValid() ? std::optional(middle.toPointF()) : std::nullopt;
}

bool ViewState::mayExportTo(const QString& path) const {
    return values_.value("exports").toStringList().contains(realPathOf(path));
}

void ViewState::allowExportTo(const QString& path) {
    if (!mayExportTo(path)) set("exports", values_.value("exports").toStringList() << realPathOf(path));
}

void ViewState::set(const QString& key, const QVariant& value) {
    values_[key] = value;
    if (!file_) return;
    file_->setValue("version", viewStateVersion);
    file_->setValue(key, value);
}

void ViewState::openFile() {
    scenePath_ = document_->path();
    file_.reset();
    if (scenePath_.isEmpty()) return;
    const QString name = QString::fromStdString(digestOf(realPathOf(scenePath_).toStdString())) + ".ini";
    file_ = std::make_unique<QSettings>(userFolder("views").filePath(name), QSettings::IniFormat);
}

void ViewState::load() {
    openFile();
    values_.clear();
    for (const QString& key : file_ ? file_->allKeys() : QStringList()) values_[key] = file_->value(key);
    selection_->setMasks(values_.value("hidden").toStringList(), values_.value("locked").toStringList());
}

void ViewState::followSave() {
    if (document_->path() == scenePath_) return;
    openFile();
    if (!file_->allKeys().isEmpty()) file_->clear();
    for (const QString& key : values_.keys()) set(key, values_.value(key));
}

void ViewState::forgetBoxes(const QString& prefix) {
    for (const QString& key : values_.keys()) {
        if (!key.startsWith("boxes/" + prefix)) continue;
        values_.remove(key);
        if (file_) file_->remove(key);
    }
}

}  // namespace covey
