#pragma once

#include <QObject>
#include <QPointF>
#include <memory>

#include "app/editor/insight.h"
#include "app/editor/tool_settings.h"
#include "app/editor/tools/tool.h"
#include "app/stage/instance_table.h"

namespace covey {

class Stage;

/// The editor's side of the 3D view: it gives the pointer to the present tool, and draws the guides.
class Viewport : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(ToolKind tool READ toolKind WRITE setTool NOTIFY toolChanged)
    /// Whether the tool in hand has no use for the work height.
    Q_PROPERTY(bool grounded READ isGrounded NOTIFY toolChanged)
    Q_PROPERTY(covey::ToolSettings* settings READ settings CONSTANT)
    Q_PROPERTY(covey::Insight* insight READ insight CONSTANT)
    /// A color for each Ink, in order.
    Q_PROPERTY(QVariantList inks MEMBER inks_ NOTIFY inksChanged)
    Q_PROPERTY(covey::InstanceTable* guides READ guides CONSTANT)
    Q_PROPERTY(QString hint READ hint NOTIFY redrawn)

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
        Light,
        Camera,
        Path,
        Brush,
        Pin,
        Stamp,
        Instance,
        Eyedropper
    };
    Q_ENUM(ToolKind)

    Viewport(Document& document, SelectionModel& selection, Stage& stage);
    ~Viewport() override;

    ToolKind toolKind() const { return toolKind_; }
    /// The last tool first keeps what it has in progress.
    void setTool(ToolKind kind);
    bool isGrounded() const { return tool_->isGrounded(); }
    ToolSettings* settings() { return &settings_; }
    Insight* insight() { return &insight_; }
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

    /// The clipping has an entity.
    void stamp(Scene clipping);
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
    void inksChanged();
    void redrawn();
    void refused(const covey::Problem& problem);

private:
    std::unique_ptr<Tool> makeTool(ToolKind kind) const;
    void takeUp(ToolKind kind, std::unique_ptr<Tool> tool);
    void goBackToSelecting() { takeUp(selecting_, makeTool(selecting_)); }
    /// Does nothing until there is a picture to point at.
    void withPointer(const std::function<void(const Pointer&)>& use) const;
    void afterToolWork();
    void redraw();
    void drawOverPicture();

    Document* document_;
    SelectionModel* selection_;
    Stage* stage_;
    ToolSettings settings_;
    Insight insight_;
    ToolKind toolKind_ = Select;
    ToolKind selecting_ = Select;  ///< The last of the tools that select.
    std::unique_ptr<Tool> tool_;
    QVariantList inks_;
    InstanceTable guides_;

    std::optional<QPointF> pointerAt_;
    int modifiers_ = 0;
    std::optional<QPointF> pressedAt_;
    bool isDragging_ = false;
};

}  // namespace covey
