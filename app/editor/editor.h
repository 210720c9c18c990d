#pragma once

#include <QTimer>
#include <QUrl>

#include "app/editor/document/autosave.h"
#include "app/editor/document/document.h"
#include "app/editor/document/export_actions.h"
#include "app/editor/document/file_actions.h"
#include "app/editor/document/file_drops.h"
#include "app/editor/document/view_state.h"
#include "app/editor/inspector/inspector_model.h"
#include "app/editor/outliner/entity_actions.h"
#include "app/editor/outliner/outliner_model.h"
#include "app/editor/outliner/preset_shelf.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/preferences.h"
#include "app/editor/shot/frame_gate.h"
#include "app/editor/shot/review.h"
#include "app/editor/shot/shot_lanes.h"
#include "app/editor/shot/take_lock.h"
#include "app/editor/shot/take_sheet.h"
#include "app/editor/states/state_graph.h"
#include "app/editor/states/why_not.h"
#include "app/editor/timeline/event_list.h"
#include "app/editor/timeline/timeline.h"
#include "app/editor/timeline/track_curves.h"
#include "app/editor/timeline/value_plot.h"
#include "app/editor/viewport/viewport.h"
#include "app/playback/playback_controller.h"
#include "app/shell/prompt.h"

namespace covey {

/// The backend of the editor's window: its parts, wired together, and the commands that span them.
class Editor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The program owns it.")
    Q_PROPERTY(covey::Document* document READ document CONSTANT)
    Q_PROPERTY(covey::SelectionModel* selection READ selection CONSTANT)
    Q_PROPERTY(covey::PlaybackController* playback READ playback CONSTANT)
    Q_PROPERTY(covey::Viewport* viewport READ viewport CONSTANT)
    Q_PROPERTY(covey::OutlinerModel* outliner READ outliner CONSTANT)
    Q_PROPERTY(covey::InspectorModel* inspector READ inspector CONSTANT)
    Q_PROPERTY(covey::FileActions* files READ files CONSTANT)
    Q_PROPERTY(covey::ExportActions* exports READ exports CONSTANT)
    Q_PROPERTY(covey::Prompt* prompt READ prompt CONSTANT)
    Q_PROPERTY(covey::PresetShelf* shelf READ shelf CONSTANT)
    Q_PROPERTY(covey::EntityActions* actions READ actions CONSTANT)
    Q_PROPERTY(covey::Timeline* timeline READ timeline CONSTANT)
    Q_PROPERTY(covey::TrackCurves* curves READ curves CONSTANT)
    Q_PROPERTY(covey::ShotLanes* lanes READ lanes CONSTANT)
    Q_PROPERTY(covey::TakeLock* takeLock READ takeLock CONSTANT)
    Q_PROPERTY(covey::TakeSheet* takes READ takes CONSTANT)
    Q_PROPERTY(covey::FrameGate* gate READ gate CONSTANT)
    Q_PROPERTY(covey::StateGraph* stateGraph READ stateGraph CONSTANT)
    Q_PROPERTY(covey::EventList* events READ events CONSTANT)
    Q_PROPERTY(covey::WhyNot* whyNot READ whyNot CONSTANT)
    Q_PROPERTY(covey::ValuePlot* plot READ plot CONSTANT)
    Q_PROPERTY(covey::Preferences* preferences READ preferences CONSTANT)
    /// Maps of `where` and `message`.
    Q_PROPERTY(QVariantList warnings MEMBER warnings_ NOTIFY warningsChanged)
    /// What just happened, for a few seconds.
    Q_PROPERTY(QString notice MEMBER notice_ NOTIFY noticeChanged)

public:
    /// `player` is the path of the program that Run in Player starts, and that a pack includes.
    explicit Editor(const QString& player);

    Document* document() { return &document_; }
    SelectionModel* selection() { return &selection_; }
    PlaybackController* playback() { return &playback_; }
    Viewport* viewport() { return &viewport_; }
    OutlinerModel* outliner() { return &outliner_; }
    InspectorModel* inspector() { return &inspector_; }
    FileActions* files() { return &files_; }
    ExportActions* exports() { return &exports_; }
    Prompt* prompt() { return &prompt_; }
    PresetShelf* shelf() { return &shelf_; }
    EntityActions* actions() { return &actions_; }
    Timeline* timeline() { return &timeline_; }
    TrackCurves* curves() { return &curves_; }
    ShotLanes* lanes() { return &lanes_; }
    TakeLock* takeLock() { return &takeLock_; }
    TakeSheet* takes() { return &takes_; }
    FrameGate* gate() { return &gate_; }
    const Review& review() const { return review_; }
    StateGraph* stateGraph() { return &stateGraph_; }
    EventList* events() { return &events_; }
    WhyNot* whyNot() { return &whyNot_; }
    ValuePlot* plot() { return &plot_; }
    Preferences* preferences() { return &preferences_; }
    Autosave& autosave() { return autosave_; }

    // While a path is being drawn, these two take back its last point instead.
    Q_INVOKABLE void undo();
    Q_INVOKABLE void deleteSelection();
    /// Esc: takes the keys back from a controller, or drops a seek, a gesture or a tool, or else the selection.
    Q_INVOKABLE void cancel();
    /// A click in the outliner: Ctrl adds or takes away, and Shift takes the rows up to it. False if the eyedropper
    /// took it.
    Q_INVOKABLE bool choose(const QString& id, int modifiers);

    Q_INVOKABLE void addGroup();
    Q_INVOKABLE void addCamera();
    /// In the middle of the view.
    Q_INVOKABLE void addText();
    Q_INVOKABLE void toggleCameraView();
    Q_INVOKABLE void setClothOnGpu(bool isOnGpu);
    Q_INVOKABLE void setQuality(covey::PlaybackController::Quality quality);
    Q_INVOKABLE void saveInput();
    Q_INVOKABLE void chooseImport();
    Q_INVOKABLE void dropFile(const QUrl& file, QPointF at);

signals:
    void warningsChanged();
    void noticeChanged();

private:
    void add(const Entity& entity);

    void hear(const std::string& entity, std::size_t cue);
    /// Selects an entity under its new id, and warns of what outside the scene still has the old one.
    void followId(const std::string& old, const std::string& id);
    void listWarnings();
    void notify(const QString& notice);

    Document document_;
    SelectionModel selection_{document_};
    ViewState viewState_{document_, selection_};
    PlaybackController playback_{Transport::Mode::Editing, document_.loaded().assets};
    Viewport viewport_{document_, selection_, playback_};
    OutlinerModel outliner_{document_};
    InspectorModel inspector_{document_, selection_};
    Prompt prompt_;
    PresetShelf shelf_{document_, selection_, viewport_, prompt_};
    EntityActions actions_{document_, selection_, playback_, viewport_, prompt_};
    Timeline timeline_{document_, selection_, playback_};
    Review review_{document_};
    TrackCurves curves_{document_, timeline_};
    ShotLanes lanes_{document_, selection_, playback_, review_};
    TakeLock takeLock_{document_, selection_, playback_, prompt_};
    TakeSheet takes_{document_, selection_, playback_};
    FrameGate gate_{document_, playback_};
    StateGraph stateGraph_{document_, selection_, playback_, viewState_};
    EventList events_{selection_, playback_};
    WhyNot whyNot_{document_, playback_};
    ValuePlot plot_{playback_};
    Preferences preferences_{document_};
    Autosave autosave_;
    FileActions files_;
    FileDrops drops_;
    ExportActions exports_;
    QVariantList warnings_;
    QString notice_;
    QTimer noticeTimer_;
};

}  // namespace covey
