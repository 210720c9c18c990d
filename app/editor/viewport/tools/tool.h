#pragma once

#include <optional>

#include <QCoreApplication>
#include <QString>

#include "core/base/problem.h"
#include "core/edit/walkers/walker_scale.h"
#include "core/present/view/picking.h"
#include "core/scene/scene.h"
#include "core/sim/frame.h"

namespace covey {

class Document;
class SelectionModel;
class DebugLines;

/// What new things are put on.
enum class Footing : std::uint8_t { Height, Ground, Surfaces, Depth };

/// Whether a tool works on the floors that walkers use, which have a footing of their own.
enum class FloorUse : std::uint8_t { Never, AmongWalkers, Always };

struct ToolOptions {
    Footing footing = Footing::Height;
    float height = 0;
    bool snaps = false;
    bool isLocal = false;
    float brushRadius = 1;
    bool erases = false;
    bool usesFloors = false;  ///< Whether surfaces are only those that a walker can stand on.
    float depth = 1;          ///< Meters ahead of the eye.
    bool lassos = false;
};

/// Whether the entity is an agent that keeps to a level plane, and so is put on the ground.
bool isWalker(const Scene& scene, const std::string& id);

/// The pointer over the viewport, and what it is over.
struct Pointer {
    const DrawList* list = nullptr;
    const std::vector<bool>* ignored = nullptr;  ///< By entity: what is hidden or locked.
    View view;
    Vec2 pixel{0};
    bool shift = false;
    bool control = false;
    ToolOptions options;
    float focusDistance = 1;  ///< How far ahead the camera's target is.
    double playhead = 0;      ///< In seconds: where a drag sets keys.

    bool ignores(EntityIndex entity) const { return (*ignored)[entity]; }
    bool snaps() const { return options.snaps != control; }
    std::optional<Pick> picked() const;
    /// The same, if that is an agent.
    std::optional<Pick> pickedAgent() const;
    /// Where it meets the footing. If that is out of sight or very far, a point at the camera's focus instead.
    Vec3 workPoint() const;
    /// The same, for what stands on the ground whatever the height.
    Vec3 groundPoint() const;
    /// Where a copy of this entity goes: a walker stands on the ground.
    Vec3 pointFor(const Scene& scene, const std::string& id) const;
    /// The walkers that a new thing is sized for. There are none for what is put at a height.
    std::optional<WalkerScale> walkers() const;
    Vec3 pointAtFocus(Vec2 at) const { return pointAtDepth(at, focusDistance); }
    Vec3 pointAtDepth(Vec2 at, float depth) const;
    bool isOver(Vec3 point) const;
};

/// What a tool does with the left button in the viewport. It needs no window.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    Tool(Document& document, SelectionModel& selection) : document_(&document), selection_(&selection) {}
    virtual ~Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;

    /// For the status bar.
    virtual QString hint() const = 0;
    /// Whether what it places goes on the ground, whatever the work height.
    virtual bool isGrounded() const { return false; }
    virtual FloorUse floorUse() const { return FloorUse::AmongWalkers; }
    /// The size of what it is drawing, to show beside the pointer.
    virtual QString measure(const Pointer& /*pointer*/) const { return {}; }
    /// Whether it takes the drag that may follow. If not, a drag moves the camera.
    virtual bool press(const Pointer& /*pointer*/) { return false; }
    virtual void drag(const Pointer& /*pointer*/) {}
    /// A press and release in one place.
    virtual void click(const Pointer& pointer) = 0;
    /// The end of every press, after any click.
    virtual void release() {}
    /// Keeps what is in progress, on Enter or a change of tool.
    virtual void finish() {}
    /// Takes back its last step, if it has steps.
    virtual bool takeBack() { return false; }
    /// Shows what a click would do; `pointer` is null while that is outside the viewport.
    virtual void draw(const Pointer* /*pointer*/, DebugLines& /*debugLines*/) const {}

    /// What it shows wherever the pointer is.
    virtual void drawHandles(const Pointer& /*pointer*/, DebugLines& /*debugLines*/) const {}

    /// Whether its job is done, and the Select tool should take over.
    bool isDone() const { return isDone_; }
    /// Why its last edit was refused, once.
    std::optional<Problem> takeRefusal() { return std::exchange(refusal_, std::nullopt); }

protected:
    Document& document() const { return *document_; }
    SelectionModel& selection() const { return *selection_; }
    void note(std::optional<Problem> refusal) { refusal_ = std::move(refusal); }
    /// Makes the edit, selects the entity or field at `path`, and is done.
    void conclude(const QString& name, Result<Scene> edited, const std::string& path);
    void concludeByAdding(const Entity& entity);
    /// The same, and it stays in hand.
    void add(const Entity& entity);
    void conclude() { isDone_ = true; }

private:
    Document* document_;
    SelectionModel* selection_;
    bool isDone_ = false;
    std::optional<Problem> refusal_;
};

}  // namespace covey
