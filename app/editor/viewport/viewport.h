#pragma once

#include <QObject>
#include <QPointF>
#include <functional>
#include <memory>

#include "app/editor/viewport/debug_overlay.h"
#include "app/editor/viewport/density_overlay.h"
#include "app/editor/viewport/tool_settings.h"
#include "app/editor/viewport/tools/tool.h"
#include "app/render/instance_table.h"

namespace covey {

class PlaybackController;

/// The editor's side of the 3D view: it gives the pointer to the present tool, and draws the guides.
class Viewport : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(ToolKind tool READ toolKind WRITE setTool NOTIFY toolChanged)
    /// Whether the tool in hand has no use for the work height.
    Q_PROPERTY(bool grounded READ isGrounded NOTIFY toolChanged)
    Q_PROPERTY(covey::ToolSettings* settings READ settings CONSTANT)
    Q_PROPERTY(covey::DebugOverlay* debugOverlay READ debugOverlay CONSTANT)
    Q_PROPERTY(covey::DensityOverlay* density READ density CONSTANT)
    /// A color for each LineStyle, in order.
    Q_PROPERTY(QVariantList lineColors MEMBER lineColors_ NOTIFY lineColorsChanged)
    Q_PROPERTY(covey::InstanceTable* guides READ guides CONSTANT)
    Q_PROPERTY(QString hint READ hint NOTIFY redrawn)
    /// The size of what the tool is drawing, if it tells one, and the point to show it beside.
    Q_PROPERTY(QString measure MEMBER measure_ NOTIFY redrawn)
    Q_PROPERTY(QPointF pointerAt READ pointerAt NOTIFY redrawn)

public:
    /// The first four select. The last three are taken up by their own functions.
    enum ToolKind : int {
        Select,
        Move,
        Rotate,
        Scale,
        Agent,
        Flock,
        Emitter,
        Obstacle,
        Volume,
        Light,
        Camera,
        Path,
        Wall,
        Link,
        Brush,
        Pin,
        Members,
        Stamp,
        Instance,
        Eyedropper
    };
    Q_ENUM(ToolKind)

    Viewport(Document& document, SelectionModel& selection, PlaybackController& playback);
    ~Viewport() override;

    ToolKind toolKind() const { return toolKind_; }
    /// The last tool first keeps what it has in progress.
    void setTool(ToolKind kind);
    bool isGrounded() const { return tool_->isGrounded(); }
    ToolSettings* settings() { return &settings_; }
    DebugOverlay* debugOverlay() { return &debugOverlay_; }
    DensityOverlay* density() { return &density_; }
    QPointF pointerAt() const { return pointerAt_.value_or(QPointF()); }
    InstanceTable* guides() { return &guides_; }
    QString hint() const { return tool_->hint(); }

    /// The left button. Returns whether the tool takes a drag; if not, it is the camera's.
    Q_INVOKABLE bool press(QPointF at, int modifiers);
    Q_INVOKABLE void move(QPointF at, int modifiers);
    Q_INVOKABLE void release();
    Q_INVOKABLE void leave();
    Q_INVOKABLE void finish();
    /// Drops what is in progress, and goes back to selecting. False if there was nothing to drop or go back from.
    Q_INVOKABLE bool cancel();
    bool takeBack();

    /// The scene has an entity.
    void stamp(Scene clipboard);
    void placeInstances(const std::string& base);
    void pickEntity(std::function<void(const QString& id)> take);
    /// Gives the eyedropper an entity that was clicked elsewhere. False if it is not in hand.
    bool offerToEyedropper(const QString& id);
    /// A click, for something that was dragged here from outside.
    Q_INVOKABLE void drop(QPointF at);
    /// The id of the entity under a point; empty if there is none.
    Q_INVOKABLE QString entityAt(QPointF at);

    Q_INVOKABLE void frameSelection();
    Q_INVOKABLE void frameAll();

signals:
    void toolChanged();
    void lineColorsChanged();
    void redrawn();
    void refused(const covey::Problem& problem);

private:
    std::unique_ptr<Tool> makeTool(ToolKind kind) const;
    void takeUp(ToolKind kind, std::unique_ptr<Tool> tool);
    void goBackToSelecting() { takeUp(selecting_, makeTool(selecting_)); }
    /// Does nothing until there is a picture to point at.
    void withPointer(const std::function<void(const Pointer&)>& use) const;
    void afterToolWork();
    /// Follows what was last stamped, once it is in the picture, if it is out of view. A flock may be high up.
    void revealStamped();
    void redraw();
    void drawOverSnapshot();

    Document* document_;
    SelectionModel* selection_;
    PlaybackController* playback_;
    ToolSettings settings_;
    DebugOverlay debugOverlay_;
    DensityOverlay density_;
    ToolKind toolKind_ = Select;
    ToolKind selecting_ = Select;  ///< The last of the tools that select.
    std::unique_ptr<Tool> tool_;
    QVariantList lineColors_;
    InstanceTable guides_;
    QString measure_;
    std::string stamped_;  ///< The id of what has been stamped and not yet drawn.

    std::optional<QPointF> pointerAt_;
    int modifiers_ = 0;
    std::optional<QPointF> pressedAt_;
    bool isDragging_ = false;
};

}  // namespace covey
