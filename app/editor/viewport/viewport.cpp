#include "app/editor/viewport/viewport.h"

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/viewport/tools/brush_tool.h"
#include "app/editor/viewport/tools/instance_tool.h"
#include "app/editor/viewport/tools/link_tool.h"
#include "app/editor/viewport/tools/member_tool.h"
#include "app/editor/viewport/tools/path_tool.h"
#include "app/editor/viewport/tools/pick_tool.h"
#include "app/editor/viewport/tools/pin_tool.h"
#include "app/editor/viewport/tools/place_tool.h"
#include "app/editor/viewport/tools/select_tool.h"
#include "app/editor/viewport/tools/stamp_tool.h"
#include "app/editor/viewport/tools/wall_tool.h"
#include "app/playback/playback_controller.h"
#include "app/render/qt_types.h"
#include "core/drawing/instance_row.h"
#include "core/edit/handles/guides.h"

namespace covey {
namespace {

/// A press that moves less than this is a click.
constexpr double dragPixels = 4;

}  // namespace

Viewport::Viewport(Document& document, SelectionModel& selection, PlaybackController& playback)
    : document_(&document),
      selection_(&selection),
      playback_(&playback),
      debugOverlay_(document, selection, playback),
      density_(playback) {
    goBackToSelecting();
    connect(&document, &Document::replaced, this, &Viewport::goBackToSelecting);
    connect(&document, &Document::gestureCanceled, this, [this] { pressedAt_.reset(); });
    connect(&selection, &SelectionModel::changed, this, &Viewport::redraw);
    connect(&selection, &SelectionModel::masksChanged, this, [this] { playback_->hide(selection_->hiddenIds()); });
    connect(&playback, &PlaybackController::snapshotChanged, this, &Viewport::redraw);
    connect(&playback, &PlaybackController::snapshotChanged, this, &Viewport::revealStamped);
    connect(&playback, &PlaybackController::predictionChanged, this, &Viewport::redraw);
    connect(playback.camera(), &ViewCamera::changed, this, &Viewport::redraw);
    connect(this, &Viewport::lineColorsChanged, this, &Viewport::redraw);
    connect(&settings_, &ToolSettings::changed, this, &Viewport::redraw);
    connect(&settings_, &ToolSettings::refused, this, &Viewport::refused);
}

Viewport::~Viewport() = default;

void Viewport::setTool(ToolKind kind) {
    finish();
    if (kind <= Scale) selecting_ = kind;
    if (kind < Stamp) takeUp(kind, makeTool(kind));
}

std::unique_ptr<Tool> Viewport::makeTool(ToolKind kind) const {
    if (kind <= Scale)
        return std::make_unique<SelectTool>(*document_, *selection_,
                                            kind == Select ? std::nullopt : std::optional(GizmoMode(kind - Move)));
    if (kind == Path) return std::make_unique<PathTool>(*document_, *selection_);
    if (kind == Wall) return std::make_unique<WallTool>(*document_, *selection_);
    if (kind == Link) return std::make_unique<LinkTool>(*document_, *selection_);
    if (kind == Members) return std::make_unique<MemberTool>(*document_, *selection_);
    if (kind == Pin) return std::make_unique<PinTool>(*document_, *selection_);
    if (kind == Brush) return std::make_unique<BrushTool>(*document_, *selection_);
    return std::make_unique<PlaceTool>(*document_, *selection_, PlaceTool::Kind(kind - Agent));
}

void Viewport::takeUp(ToolKind kind, std::unique_ptr<Tool> tool) {
    toolKind_ = kind;
    tool_ = std::move(tool);
    pressedAt_.reset();
    emit toolChanged();
    redraw();
}

void Viewport::stamp(Scene clipboard) {
    finish();
    takeUp(Stamp, std::make_unique<StampTool>(*document_, *selection_, std::move(clipboard)));
}

void Viewport::placeInstances(const std::string& base) {
    finish();
    takeUp(Instance, std::make_unique<InstanceTool>(*document_, *selection_, base));
}

void Viewport::pickEntity(std::function<void(const QString& id)> take) {
    finish();
    takeUp(Eyedropper, std::make_unique<PickTool>(*document_, *selection_, std::move(take)));
}

bool Viewport::offerToEyedropper(const QString& id) {
    auto* eyedropper = dynamic_cast<PickTool*>(tool_.get());
    if (!eyedropper) return false;
    eyedropper->give(id);
    afterToolWork();
    return true;
}

void Viewport::drop(QPointF at) {
    press(at, 0);
    release();
}

QString Viewport::entityAt(QPointF at) {
    QString id;
    withPointer([&](Pointer pointer) {
        pointer.pixel = fromQt(at);
        if (const std::optional<Pick> picked = pointer.picked())
            id = QString::fromUtf8(pointer.list->entity(picked->entity).ownerId());
    });
    return id;
}

void Viewport::withPointer(const std::function<void(const Pointer&)>& use) const {
    const RenderSnapshot* snapshot = playback_->snapshot();
    if (!snapshot) return;
    const std::vector<bool> unpickable = subtreesOf(snapshot->list->scene(), selection_->unpickableIds());
    use({snapshot->list.get(), &unpickable, playback_->camera()->view(),
         fromQt(pointerAt_.value_or(QPointF(-1e4, -1e4))), (modifiers_ & Qt::ShiftModifier) != 0,
         (modifiers_ & Qt::ControlModifier) != 0, settings_.options(), float(playback_->camera()->focusDistance()),
         playback_->playhead()});
}

bool Viewport::press(QPointF at, int modifiers) {
    pressedAt_.reset();
    move(at, modifiers);
    if ((modifiers & Qt::AltModifier) != 0) return false;
    pressedAt_ = at;
    isDragging_ = false;
    bool isTaken = false;
    withPointer([&](const Pointer& pointer) { isTaken = tool_->press(pointer); });
    afterToolWork();
    return isTaken;
}

void Viewport::move(QPointF at, int modifiers) {
    pointerAt_ = at;
    modifiers_ = modifiers;
    if (pressedAt_) {
        isDragging_ = isDragging_ || (at - *pressedAt_).manhattanLength() > dragPixels;
        if (isDragging_) withPointer([&](const Pointer& pointer) { tool_->drag(pointer); });
    }
    if (pressedAt_ || toolKind_ > Scale || !selection_->get().entity.empty()) afterToolWork();
}

void Viewport::release() {
    if (std::exchange(pressedAt_, std::nullopt) && !isDragging_)
        withPointer([&](const Pointer& pointer) { tool_->click(pointer); });
    tool_->release();
    afterToolWork();
}

void Viewport::leave() {
    if (pressedAt_) return;
    pointerAt_.reset();
    redraw();
}

void Viewport::finish() {
    tool_->finish();
    afterToolWork();
}

bool Viewport::cancel() {
    const bool hadWork = document_->cancelGesture() || toolKind_ > Scale;
    goBackToSelecting();
    return hadWork;
}

bool Viewport::takeBack() {
    const bool tookBack = tool_->takeBack();
    redraw();
    return tookBack;
}

void Viewport::afterToolWork() {
    if (const std::optional<Problem> refusal = tool_->takeRefusal())
        emit refused(*refusal);
    else if (tool_->isDone() && toolKind_ == Stamp)
        stamped_ = selection_->get().entity;
    if (tool_->isDone())
        goBackToSelecting();
    else
        redraw();
}

void Viewport::frameSelection() {
    if (!playback_->snapshot()) return;
    const DrawList& list = *playback_->snapshot()->list;
    Extent extent;
    for (const std::string& id : selection_->get().ids())
        if (const std::optional<EntityIndex> entity = list.scene().find(id)) addToExtent(list, *entity, extent);
    playback_->camera()->frame(extent.isEmpty() ? sceneExtent(list) : extent);
}

void Viewport::revealStamped() {
    if (stamped_.empty() || !playback_->snapshot()) return;
    const DrawList& list = *playback_->snapshot()->list;
    const std::optional<EntityIndex> entity = list.scene().find(stamped_);
    if (!entity) return;
    const std::string id = std::exchange(stamped_, {});
    Extent extent;
    addToExtent(list, *entity, extent);
    if (extent.isEmpty()) return;
    const View view = playback_->camera()->view();
    const auto isInView = [&](Vec3 point) {
        const std::optional<Vec2> pixel = view.project(point);
        return pixel && glm::clamp(*pixel, Vec2(0), view.size) == *pixel;
    };
    if (!isInView(extent.center()) && std::ranges::none_of(extent.outline(), isInView))
        playback_->camera()->follow(list, id, std::nullopt);
}

void Viewport::frameAll() {
    if (playback_->snapshot()) playback_->camera()->frame(sceneExtent(*playback_->snapshot()->list));
}

void Viewport::redraw() {
    // The hint follows the tool even before the first picture.
    if (playback_->snapshot()) drawOverSnapshot();
    emit redrawn();
}

void Viewport::drawOverSnapshot() {
    const FloorUse floorUse = tool_->floorUse();
    settings_.setUsesFloors(floorUse == FloorUse::Always ||
                            (floorUse == FloorUse::AmongWalkers && WalkerScale::of(*playback_->snapshot()->list)));
    DebugLines debugLines;
    debugOverlay_.draw(debugLines);
    drawGuides(*playback_->snapshot()->list, playback_->snapshot()->hidden, playback_->camera()->view(),
               selection_->get(), debugLines);
    withPointer([&](const Pointer& pointer) {
        tool_->drawHandles(pointer, debugLines);
        tool_->draw(pointerAt_ ? &pointer : nullptr, debugLines);
        measure_ = pointerAt_ ? tool_->measure(pointer) : QString();
    });

    std::vector<Color> colors;
    for (const QVariant& lineStyle : std::as_const(lineColors_)) colors.push_back(fromQt(lineStyle.value<QColor>()));
    colors.resize(std::size_t(LineStyle::FirstPush) + pushStyles);
    QByteArray rows;
    rows.reserve(std::ssize(debugLines.strokes()) * qsizetype{sizeof(InstanceRow)});
    for (const Stroke& stroke : debugLines.strokes())
        appendRow(rows, InstanceRow({.origin = stroke.from}, colors[std::size_t(stroke.lineStyle)],
                                    {stroke.to, stroke.pixels}));
    guides_.setRows(rows);
}

}  // namespace covey
