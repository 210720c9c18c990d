#include "app/editor/viewport.h"

#include <QLocale>

#include "app/editor/document.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/selection_model.h"
#include "app/editor/tools/path_tool.h"
#include "app/editor/tools/place_tool.h"
#include "app/editor/tools/select_tool.h"
#include "app/editor/tools/stamp_tool.h"
#include "app/stage/instance_row.h"
#include "app/stage/qt_types.h"
#include "app/stage/stage.h"
#include "core/edit/guides.h"
#include "core/schema/field.h"

namespace covey {
namespace {

/// A press that moves less than this is a click.
constexpr double dragPixels = 4;

}  // namespace

Viewport::Viewport(Document& document, SelectionModel& selection, Stage& stage)
    : document_(&document), selection_(&selection), stage_(&stage) {
    replaceTool(Select);
    connect(&document, &Document::replaced, this, [this] { replaceTool(Select); });
    connect(&document, &Document::gestureCanceled, this, [this] { pressedAt_.reset(); });
    connect(&selection, &SelectionModel::changed, this, &Viewport::redraw);
    connect(&stage, &Stage::pictureChanged, this, &Viewport::redraw);
    connect(stage.camera(), &StageCamera::changed, this, &Viewport::redraw);
    connect(this, &Viewport::inksChanged, this, &Viewport::redraw);
    connect(this, &Viewport::workHeightChanged, this, &Viewport::redraw);
}

Viewport::~Viewport() = default;

void Viewport::setTool(ToolKind kind) {
    tool_->finish();
    replaceTool(kind);
}

void Viewport::replaceTool(ToolKind kind) {
    toolKind_ = kind;
    pressedAt_.reset();
    if (kind == Select)
        tool_ = std::make_unique<SelectTool>(*document_, *selection_);
    else if (kind == Path)
        tool_ = std::make_unique<PathTool>(*document_, *selection_);
    else
        tool_ = std::make_unique<PlaceTool>(*document_, *selection_, PlaceTool::Kind(kind - Agent));
    emit toolChanged();
    redraw();
}

void Viewport::stamp(Scene clipping) {
    setTool(Select);
    toolKind_ = Stamp;
    tool_ = std::make_unique<StampTool>(*document_, *selection_, std::move(clipping));
    emit toolChanged();
    redraw();
}

void Viewport::drop(QPointF at) {
    press(at, 0);
    release();
}

QString Viewport::memberSummary() const {
    const auto& [id, member] = selection_->get();
    const Picture* picture = stage_->picture();
    if (!picture) return {};
    const Frame frame = picture->frame();
    const std::optional<EntityIndex> entity = frame.scene().find(id);
    const covey::Flock* flock = entity ? frame.flockOf(*entity) : nullptr;
    // An entity that is one agent needs no second click to pick its member.
    const bool isOne =
        entity && !frame.scene().entities[*entity].isMany() && frame.scene().entities[*entity]->stateMachine;
    const std::optional<std::size_t> slot =
        flock && (member || isOne) ? slotOf(*flock, member.value_or(0)) : std::nullopt;
    if (!slot) return {};
    const auto number = [](float value) { return QLocale().toString(value, 'f', 1); };
    const Vec3 at = frame.member(*flock, *slot).origin;
    const std::string_view state =
        frame.plan().flocks[std::size_t(flock - frame.world().flocks.data())].stateIdOf(flock->now, *slot);
    return tr("Member %1  ·  %2 m/s  ·  x %3  y %4  z %5")
        .arg(QString::number(member.value_or(0)) + (state.empty() ? "" : "  ·  " + QString::fromUtf8(state)))
        .arg(number(glm::length(frame.velocity(*flock, *slot))), number(at.x), number(at.y), number(at.z));
}

void Viewport::withPointer(const std::function<void(const Pointer&)>& use) const {
    if (!stage_->picture() || !pointerAt_) return;
    const Frame frame = stage_->picture()->frame();
    use({&frame, stage_->camera()->view(), fromQt(*pointerAt_), isShiftDown_, float(workHeight_),
         float(stage_->camera()->focusDistance())});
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
    isShiftDown_ = (modifiers & Qt::ShiftModifier) != 0;
    if (pressedAt_) {
        isDragging_ = isDragging_ || (at - *pressedAt_).manhattanLength() > dragPixels;
        if (isDragging_) withPointer([&](const Pointer& pointer) { tool_->drag(pointer); });
    }
    if (pressedAt_ || toolKind_ != Select) afterToolWork();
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
    if (toolKind_ != Select) redraw();
}

void Viewport::finish() {
    tool_->finish();
    afterToolWork();
}

bool Viewport::cancel() {
    const bool hadWork = document_->cancelGesture() || toolKind_ != Select;
    replaceTool(Select);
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
        replaceTool(Select);
    else
        redraw();
}

void Viewport::frameSelection() {
    if (!stage_->picture()) return;
    const Frame frame = stage_->picture()->frame();
    const std::optional<EntityIndex> entity = frame.scene().find(selection_->get().entity);
    Extent extent;
    if (entity) addToExtent(frame, *entity, extent);
    stage_->camera()->frame(entity ? extent : sceneExtent(frame));
}

void Viewport::frameAll() {
    if (stage_->picture()) stage_->camera()->frame(sceneExtent(stage_->picture()->frame()));
}

void Viewport::typeWorkHeight(const QString& text) {
    const Result<double> height = numberFromText(text, "m");
    if (height)
        workHeight_ = std::clamp(*height, -largestNumber / 2, largestNumber / 2);
    else
        emit refused(height.problems().front());
    emit workHeightChanged();
}

void Viewport::dragWorkHeight(double pixels) {
    heightBeforeDrag_ = heightBeforeDrag_.value_or(workHeight_);
    workHeight_ = steppedNumber(*heightBeforeDrag_, pixels, 0.1);
    emit workHeightChanged();
}

void Viewport::redraw() {
    if (!stage_->picture()) return;
    Sketch sketch;
    drawGuides(stage_->picture()->frame(), stage_->camera()->view(), selection_->get(), sketch);
    if (pointerAt_)
        withPointer([&](const Pointer& pointer) { tool_->draw(&pointer, sketch); });
    else
        tool_->draw(nullptr, sketch);

    QByteArray rows;
    for (const Stroke& stroke : sketch.strokes())
        InstanceRow({.origin = stroke.from}, fromQt(inks_.value(int(stroke.ink)).value<QColor>()),
                    {stroke.to, stroke.pixels})
            .appendTo(rows);
    guides_.setRows(rows);
    emit redrawn();
}

}  // namespace covey
