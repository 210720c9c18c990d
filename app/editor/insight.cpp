#include "app/editor/insight.h"

#include <QLocale>
#include "app/editor/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/selection_model.h"
#include "app/stage/stage.h"
#include "core/edit/explanation.h"

namespace covey {
namespace {

constexpr float longestArrowPixels = 120;
/// A push this weak has a shorter arrow even if it is the strongest, so that one of nearly nothing has none.
constexpr float weakPush = 0.5F;
constexpr std::size_t mostNeighborLines = 200;

QString withOneDecimal(double number) { return QLocale().toString(number, 'f', 1); }

}  // namespace

Insight::Insight(const Document& document, const SelectionModel& selection, Stage& stage)
    : document_(&document), selection_(&selection), stage_(&stage) {
    connect(&selection, &SelectionModel::changed, this, &Insight::watch);
    connect(&document, &Document::sceneChanged, this, &Insight::watch);
    connect(this, &Insight::showsTrailsChanged, this, &Insight::watch);
}

void Insight::watch() {
    const ResolvedScene& scene = *document_->resolved();
    const Selection& selection = selection_->get();
    Watch watch{.member = selection.member, .seconds = showsTrails_ ? Watch().seconds : 0};
    for (const std::string& id : selection.ids())
        if (const std::optional<EntityIndex> index = scene.find(id); index && scene.entities[*index]->hasMembers())
            watch.entities.push_back(id);
    // A path shows what it does to those that follow it.
    const std::optional<EntityIndex> selected = scene.find(selection.entity);
    const auto followsIt = [&](const Goal& goal) {
        const auto* follow = std::get_if<FollowPath>(&goal);
        const auto* stay = std::get_if<StayOnPath>(&goal);
        return (follow && follow->path == selection.entity) || (stay && stay->path == selection.entity);
    };
    if (selected && watch.entities.empty() && scene.entities[*selected]->path)
        for (const ResolvedEntity& entity : scene.entities)
            if (const std::optional<Behavior>& behavior = entity->behavior;
                behavior && std::ranges::any_of(behavior->goals, followsIt))
                watch.entities.push_back(entity.id);
    stage_->watch(std::move(watch));
}

std::optional<Insight::Subject> Insight::subject() const {
    const Frame frame = stage_->picture()->frame();
    const Selection& selection = selection_->get();
    const std::optional<EntityIndex> entity =
        selection.others.empty() ? frame.scene().find(selection.entity) : std::nullopt;
    const std::optional<std::size_t> flock = entity ? frame.plan().flockOf[*entity] : std::nullopt;
    if (!entity || !flock || (!selection.member && frame.scene().entities[*entity].isMany())) return std::nullopt;
    const std::optional<std::size_t> slot = slotOf(frame.world().flocks[*flock], selection.member.value_or(0));
    return slot ? std::optional(Subject{*flock, *slot}) : std::nullopt;
}

void Insight::draw(Sketch& sketch) {
    const Future* future = stage_->future();
    for (std::size_t trail = 0; future && showsTrails_ && trail < future->trails.size(); ++trail) {
        const std::vector<Vec3>& points = future->trails[trail];
        sketch.pen(Ink::Future, future->probe ? 2 : 1).polyline(points);
        sketch.pen(Ink::Future, 4).dot(points.back());
    }
    const std::optional<Subject> agent = subject();
    QStringList lines = agent ? describe(*agent, sketch) : QStringList{""};
    title_ = lines.takeFirst();
    facts_ = lines.join('\n');
    emit changed();
    const QVariantList pushes =
        agent && future && future->probe ? drawPushes(*agent, *future->probe, sketch) : QVariantList();
    if (std::exchange(pushes_, pushes) != pushes) emit pushesChanged();
}

QStringList Insight::describe(Subject subject, Sketch& sketch) const {
    const Frame frame = stage_->picture()->frame();
    const Flock& flock = frame.world().flocks[subject.flock];
    const FlockPlan& plan = frame.plan().flocks[subject.flock];
    const ResolvedEntity& entity = frame.scene().entities[plan.entity];
    QStringList lines{entity.isMany() ? tr("Member %1").arg(flock.index[subject.slot])
                                      : QString::fromStdString(entity.label).simplified(),
                      tr("%1 m/s").arg(withOneDecimal(glm::length(frame.velocity(flock, subject.slot))))};
    if (!plan.reaches.empty() && !stage_->isPlaying()) {
        const std::vector<Vec3> neighbors = neighborsOf(frame.world(), subject.flock, subject.slot);
        lines.back() += "  ·  " + (neighbors.size() == 1 ? tr("1 neighbor") : tr("%1 neighbors").arg(neighbors.size()));
        for (std::size_t at = 0; at < std::min(neighbors.size(), mostNeighborLines); ++at)
            sketch.pen(Ink::Faint, 1).line(frame.member(flock, subject.slot).origin, neighbors[at]);
    }
    const std::optional<Cause> cause = causeOf(frame.world(), subject.flock, subject.slot);
    if (!cause) return lines;
    lines << tr("In “%1” for %2 s").arg(QString::fromUtf8(cause->state), withOneDecimal(cause->seconds));
    if (!cause->transition) return lines;
    const Value& transition = (*entity.written)["stateMachine"]["transitions"].items().at(*cause->transition);
    const std::string& from = transition["from"].text();
    lines << (from.empty() || from == anyState ? tr("Because: %1")
                                               : tr("From “%1”: %2").arg(QString::fromStdString(from)))
                 .arg(conditionsOf(transition, document_->scene()));
    return lines;
}

QVariantList Insight::drawPushes(Subject subject, const Probe& probe, Sketch& sketch) const {
    const Frame frame = stage_->picture()->frame();
    const View view = stage_->camera()->view();
    const FlockPlan& plan = frame.plan().flocks[subject.flock];
    const Vec3 at = frame.member(frame.world().flocks[subject.flock], subject.slot).origin;
    float strongest = weakPush;
    for (const Probe::Push& push : probe.pushes) strongest = std::max(strongest, glm::length(push.added));
    QVariantList rows;
    const std::size_t state = plan.stateOf(frame.world().flocks[subject.flock].now, subject.slot);
    for (std::size_t goal = 0; goal < probe.pushes.size(); ++goal) {
        const auto& [label, added] = probe.pushes[goal];
        const bool isOfAnotherState = goal < plan.goals.size() && plan.goals[goal].weights[state] == 0;
        if (isOfAnotherState && added == Vec3(0)) continue;
        const int ink = int(Ink::FirstPush) + int(goal) % pushInks;
        const float share = glm::length(added) / strongest;
        const Vec3 tip = at + added * (longestArrowPixels * view.metersPerPixel(at) / strongest);
        const bool isSeen = share > 0.08F && view.depthOf(tip) > 0 && view.depthOf(at) > 0;
        if (isSeen) sketch.pen(Ink(ink), 2.5F).arrow(at, tip, view);
        // The label lies beyond the tip.
        Vec2 pixel = view.project(tip).value_or(Vec2(0));
        pixel += Vec2(unitOr({pixel - view.project(at).value_or(Vec2(0)), 0}, worldUp)) * Vec2(38, 14);
        rows << QVariantMap{
            {"label", translated(label)},
            {"ink", ink},
            {"share", share},
            {"amount", withOneDecimal(glm::length(added)) + (plan.blend == Blend::Direction ? "" : " m/s²")},
            {"isSeen", isSeen},
            {"x", pixel.x},
            {"y", pixel.y}};
    }
    return rows;
}

}  // namespace covey
