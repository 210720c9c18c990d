#include "app/editor/viewport.h"

#include "app/editor/document.h"
#include "app/editor/selection_model.h"
#include "app/editor/tools/brush_tool.h"
#include "app/editor/tools/instance_tool.h"
#include "app/editor/tools/path_tool.h"
#include "app/editor/tools/pick_tool.h"
#include "app/editor/tools/pin_tool.h"
#include "app/editor/tools/place_tool.h"
#include "app/editor/tools/select_tool.h"
#include "app/editor/tools/stamp_tool.h"
#include "app/stage/instance_row.h"
#include "app/stage/qt_types.h"
#include "app/stage/stage.h"
#include "core/edit/guides.h"

namespace covey {
namespace {

/// A press that moves less than this is a click.
constexpr double dragPixels = 4;

}  // namespace

Viewport::Viewport(Document& document, SelectionModel& selection, Stage& stage)
    : document_(&document), selection_(&selection), stage_(&stage), insight_(document, selection, stage) {
    goBackToSelecting();
    connect(&document, &Document::replaced, this, &Viewport::goBackToSelecting);
    connect(&document, &Document::gestureCanceled, this, [this] { pressedAt_.reset(); });
    connect(&selection, &SelectionModel::changed, this, &Viewport::redraw);
    connect(&selection, &SelectionModel::masksChanged, this, [this] { stage_->hide(selection_->hiddenIds()); });
    connect(&stage, &Stage::pictureChanged, this, &Viewport::redraw);
    connect(&stage, &Stage::futureChanged, this, &Viewport::redraw);
    connect(stage.camera(), &StageCamera::changed, this, &Viewport::redraw);
    connect(this, &Viewport::inksChanged, this, &Viewport::redraw);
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

void Viewport::stamp(Scene clipping) {
    finish();
    takeUp(Stamp, std::make_unique<StampTool>(*document_, *selection_, std::move(clipping)));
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
    const Picture* picture = stage_->picture();
    if (!picture) return;
    const std::vector<bool> unpickable = subtreesOf(picture->list->scene(), selection_->unpickableIds());
    use({picture->list.get(), &unpickable, stage_->camera()->view(), fromQt(pointerAt_.value_or(QPointF(-1e4, -1e4))),
         (modifiers_ & Qt::ShiftModifier) != 0, (modifiers_ & Qt::ControlModifier) != 0, settings_.options(),
         float(stage_->camera()->focusDistance()), stage_->playhead()});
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
    if (const std::optional<Problem> refusal = tool_->takeRefusal()) emit refused(*refusal);
    if (tool_->isDone())
        goBackToSelecting();
    else
        redraw();
}

void Viewport::frameSelection() {
    if (!stage_->picture()) return;
    const DrawList& list = *stage_->picture()->list;
    Extent extent;
    for (const std::string& id : selection_->get().ids())
        if (const std::optional<EntityIndex> entity = list.scene().find(id)) addToExtent(list, *entity, extent);
    stage_->camera()->frame(extent.isEmpty() ? sceneExtent(list) : extent);
}

void Viewport::frameAll() {
    if (stage_->picture()) stage_->camera()->frame(sceneExtent(*stage_->picture()->list));
}

void Viewport::redraw() {
    // The hint follows the tool even before the first picture.
    if (stage_->picture()) drawOverPicture();
    emit redrawn();
}

void Viewport::drawOverPicture() {
    Sketch sketch;
    insight_.draw(sketch);
    drawGuides(*stage_->picture()->list, stage_->picture()->hidden, stage_->camera()->view(), selection_->get(),
               sketch);
    withPointer([&](const Pointer& pointer) {
        tool_->drawHandles(pointer, sketch);
        tool_->draw(pointerAt_ ? &pointer : nullptr, sketch);
    });

    std::vector<Color> colors;
    for (const QVariant& ink : std::as_const(inks_)) colors.push_back(fromQt(ink.value<QColor>()));
    colors.resize(std::size_t(Ink::FirstPush) + pushInks);
    QByteArray rows;
    rows.reserve(std::ssize(sketch.strokes()) * qsizetype{sizeof(InstanceRow)});
    for (const Stroke& stroke : sketch.strokes())
        InstanceRow({.origin = stroke.from}, colors[std::size_t(stroke.ink)], {stroke.to, stroke.pixels})
            .appendTo(rows);
    guides_.setRows(rows);
}

}  // namespace covey
