#pragma once

#include <QColor>
#include <QObject>
#include <QPointF>
#include <memory>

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
    Q_PROPERTY(double workHeight MEMBER workHeight_ NOTIFY workHeightChanged)
    /// A color for each Ink, in order.
    Q_PROPERTY(QVariantList inks MEMBER inks_ NOTIFY inksChanged)
    Q_PROPERTY(covey::InstanceTable* guides READ guides CONSTANT)
    Q_PROPERTY(QString hint READ hint NOTIFY redrawn)
    /// Which single agent is selected, and what it is doing.
    Q_PROPERTY(QString memberSummary READ memberSummary NOTIFY redrawn)

public:
    enum ToolKind : int { Select, Agent, Flock, Emitter, Obstacle, Path, Stamp };
    Q_ENUM(ToolKind)

    Viewport(Document& document, SelectionModel& selection, Stage& stage);
    ~Viewport() override;

    ToolKind toolKind() const { return toolKind_; }
    /// The last tool first keeps what it has in progress.
    void setTool(ToolKind kind);
    InstanceTable* guides() { return &guides_; }
    QString hint() const { return tool_->hint(); }
    QString memberSummary() const;

    /// The left button. Returns whether the tool takes a drag; if not, it is the camera's.
    Q_INVOKABLE bool press(QPointF at, int modifiers);
    Q_INVOKABLE void move(QPointF at, int modifiers);
    Q_INVOKABLE void release();
    Q_INVOKABLE void leave();
    Q_INVOKABLE void finish();
    /// Drops what is in progress, and goes back to Select. False if there was nothing to drop or go back from.
    bool cancel();
    bool takeBack();

    /// Takes up the Stamp tool with a clipping that has an entity.
    void stamp(Scene clipping);
    /// A click, for something that was dragged here from outside.
    Q_INVOKABLE void drop(QPointF at);

    Q_INVOKABLE void frameSelection();
    Q_INVOKABLE void frameAll();
    // The work height is dragged and typed as a field is.
    Q_INVOKABLE void typeWorkHeight(const QString& text);
    Q_INVOKABLE void dragWorkHeight(double pixels);
    Q_INVOKABLE void endWorkHeightDrag() { heightBeforeDrag_.reset(); }

signals:
    void toolChanged();
    void workHeightChanged();
    void inksChanged();
    void redrawn();
    void refused(const covey::Problem& problem);

private:
    void replaceTool(ToolKind kind);
    /// Does nothing until there is a picture to point at.
    void withPointer(const std::function<void(const Pointer&)>& use) const;
    void afterToolWork();
    void redraw();

    Document* document_;
    SelectionModel* selection_;
    Stage* stage_;
    ToolKind toolKind_ = Select;
    std::unique_ptr<Tool> tool_;
    double workHeight_ = 6;
    std::optional<double> heightBeforeDrag_;
    QVariantList inks_;
    InstanceTable guides_;

    std::optional<QPointF> pointerAt_;
    bool isShiftDown_ = false;
    std::optional<QPointF> pressedAt_;
    bool isDragging_ = false;
};

}  // namespace covey
