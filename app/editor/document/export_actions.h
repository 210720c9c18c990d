#pragma once

#include "app/editor/document/document.h"
#include "app/editor/inspector/inspector_model.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/exporter.h"

namespace covey {

class ViewState;

/// File > Export. Its options are a draft of the scene's settings, which the scene takes once a file is chosen.
class ExportActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(covey::Exporter* exporter READ exporter CONSTANT)
    Q_PROPERTY(covey::InspectorModel* options READ options CONSTANT)
    Q_PROPERTY(bool choosing MEMBER isChoosing_ NOTIFY choosingChanged)
    /// Whether pictures would be of the whole scene, for want of a camera.
    Q_PROPERTY(bool lacksCamera READ lacksCamera NOTIFY choosingChanged)
    /// Whether the format can hold a part of the scene.
    Q_PROPERTY(bool canBePartial READ canBePartial NOTIFY draftChanged)
    Q_PROPERTY(bool selectionOnly READ isSelectionOnly WRITE setSelectionOnly NOTIFY draftChanged)
    /// The names of what Selection Only exports: the selection or, with none, what the last export was limited to.
    Q_PROPERTY(QString selectionNames READ selectionNames NOTIFY draftChanged)
    /// Each has a `key` and a `label`.
    Q_PROPERTY(QVariantList formats READ formats CONSTANT)
    /// What Export Again writes; empty if the scene has not been exported.
    Q_PROPERTY(QString lastFileName READ lastFileName NOTIFY lastFileChanged)

public:
    ExportActions(Document& document, const SelectionModel& selection, PlaybackController& playback, Prompt& prompt,
                  ViewState& view, QString player);

    Exporter* exporter() { return &exporter_; }
    InspectorModel* options() { return &options_; }
    static QVariantList formats();
    QString lastFileName() const;
    bool lacksCamera() const;
    bool canBePartial() const;
    bool isSelectionOnly() const { return !draft_.resolved()->settings.exportOnly.empty(); }
    void setSelectionOnly(bool isOn);
    QString selectionNames() const;

    Q_INVOKABLE void showOptions(const QString& format);
    Q_INVOKABLE void chooseFile();
    Q_INVOKABLE void exportAgain();

signals:
    void choosingChanged();
    void lastFileChanged();
    void draftChanged();
    void notified(const QString& notice);

private:
    std::vector<std::string> selectedTargets() const;
    QString pathFor(const Settings& settings) const;
    Exporter::Order orderFor(const Settings& settings) const;
    /// False, and the user is told, if the scene has a mistake that would spoil this kind of export.
    bool checkForMistakes(ExportKind kind);
    /// `path` is what the file dialog gave.
    void exportTo(const QString& path);
    void start(const Exporter::Order& order);

    Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    Prompt* prompt_;
    ViewState* view_;
    QString player_;
    Exporter exporter_;
    Document draft_;
    SelectionModel nothing_{draft_};
    InspectorModel options_{draft_, nothing_};
    bool isChoosing_ = false;
};

}  // namespace covey
