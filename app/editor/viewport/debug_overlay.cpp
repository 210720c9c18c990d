#include "app/editor/viewport/debug_overlay.h"

#include <set>

#include <QLocale>
#include <QRectF>

#include "app/editor/document/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"
#include "app/render/qt_types.h"
#include "core/scene/resolve/item_names.h"
#include "core/scene/scene_index.h"
#include "core/sim/debug_view.h"

namespace covey {
namespace {

constexpr float longestArrowPixels = 120;
/// A push this weak has a shorter arrow even if it is the strongest, so that one of nearly nothing has none.
constexpr float weakPush = 0.5F;

QString withOneDecimal(double number) { return QLocale().toString(number, 'f', 1); }

/// Keeps short labels from being printed over each other.
class LabelPlaces {
public:
    /// Where to center one: at `pixel` or, if that is taken, up to two lines higher.
    Vec2 take(Vec2 pixel, const QString& text) {
        // In pixels, roughly.
        const Vec2 size(7.5F * float(text.size()), 15);
        QRectF area(pixel.x - size.x / 2, pixel.y - size.y / 2, size.x, size.y);
        const auto overlaps = [&](const QRectF& other) { return other.intersects(area); };
        for (int line = 0; line < 2 && std::ranges::any_of(taken_, overlaps); ++line) area.translate(0, -size.y);
        taken_.push_back(area);
        return {pixel.x, area.center().y()};
    }

private:
    std::vector<QRectF> taken_;
};

}  // namespace

DebugOverlay::DebugOverlay(const Document& document, const SelectionModel& selection, PlaybackController& playback)
    : document_(&document), selection_(&selection), playback_(&playback) {
    connect(&selection, &SelectionModel::changed, this, &DebugOverlay::watch);
    connect(&document, &Document::sceneChanged, this, &DebugOverlay::watch);
    connect(this, &DebugOverlay::showsTrailsChanged, this, &DebugOverlay::watch);
    connect(&document, &Document::sceneChanged, this, &DebugOverlay::listColorings);
    connect(this, &DebugOverlay::optionsChanged, this, [this] {
        playback_->colorBy(coloring_.toStdString());
        watch();
    });
    listColorings();
}

void DebugOverlay::listColorings() {
    std::set<std::string> names;
    for (const ResolvedEntity& entity : document_->resolved()->entities)
        if (entity->hasMind())
            for (const std::string& name : itemNames(TextKind::Value, *entity.written, document_->scene()))
                names.insert(name);
    QVariantList colorings{QVariantMap{{"key", ""}, {"label", tr("Their Own Colors")}},
                           QVariantMap{{"key", QString::fromUtf8(byState)}, {"label", tr("State")}}};
    for (const std::string& name : names)
        colorings << QVariantMap{{"key", QString::fromStdString(name)}, {"label", QString::fromStdString(name)}};
    if (std::exchange(colorings_, colorings) != colorings) emit coloringsChanged();
    if (!names.contains(plotted_.toStdString())) setProperty("plotted", QString());
    if (!names.contains(coloring_.toStdString()) && coloring_.toStdString() != byState)
        setProperty("coloring", QString());
}

Subject DebugOverlay::subject() const {
    const Selection& selection = selection_->get();
    Subject subject{.showsAllSights = showsAllSights_};
    if (!selection.others.empty()) return subject;
    subject = {selection.entity, selection.member, false, showsAllSights_, plotted_.toStdString()};
    const Entity* selected = document_->scene().find(selection.entity);
    if (!selected || !selected->isTemplate() || document_->resolved()->find(selection.entity)) return subject;
    const auto instance = std::ranges::find_if(document_->scene().entities, [&](const Entity& entity) {
        return entity.basedOn() == selection.entity && !entity.isTemplate();
    });
    if (instance != document_->scene().entities.end()) subject.entity = instance->id();
    return subject;
}

void DebugOverlay::showLabelsAndLegend() {
    const View view = playback_->camera()->view();
    QVariantList labels;
    LabelPlaces places;
    for (const auto& [position, name] : playback_->report().inspection.labels) {
        const std::optional<Vec2> above = view.project(position);
        if (!above) continue;
        const QString text = QString::fromStdString(name);
        const Vec2 pixel = places.take(*above, text);
        labels << QVariantMap{{"text", text}, {"x", pixel.x}, {"y", pixel.y}};
    }
    if (std::exchange(labels_, labels) != labels) emit labelsChanged();

    QVariantList legend;
    for (const auto& [label, color] : playback_->report().legend)
        legend << QVariantMap{{"label", QString::fromStdString(label)}, {"color", toQt(color)}};
    if (std::exchange(legend_, legend) != legend) emit legendChanged();
}

void DebugOverlay::watch() {
    const ResolvedScene& scene = *document_->resolved();
    const Selection& selection = selection_->get();
    Watch watch{.member = selection.member, .seconds = showsTrails_ ? Watch().seconds : 0};
    for (const std::string& id : selection.ids())
        if (const std::optional<EntityIndex> index = scene.find(id); index && scene.entities[*index]->hasMembers())
            watch.entities.push_back(id);
    // A path shows what it does to those that follow it.
    const std::optional<EntityIndex> selected = scene.find(selection.entity);
    const auto followsIt = [&](const Item<GoalBase>& goal) { return goal.textOf(TextKind::Path) == selection.entity; };
    if (selected && watch.entities.empty() && scene.entities[*selected]->path)
        for (const ResolvedEntity& entity : scene.entities)
            if (const std::optional<Behavior>& behavior = entity->behavior;
                behavior && std::ranges::any_of(behavior->goals, followsIt))
                watch.entities.push_back(entity.id);
    playback_->watch(std::move(watch), subject());
}

void DebugOverlay::draw(DebugLines& debugLines) {
    const PredictedTrails* prediction = playback_->prediction();
    for (std::size_t trail = 0; prediction && showsTrails_ && trail < prediction->trails.size(); ++trail) {
        const std::vector<Vec3>& points = prediction->trails[trail];
        debugLines.pen(LineStyle::Prediction, prediction->probe ? 2 : 1).polyline(points);
        debugLines.pen(LineStyle::Prediction, 4).dot(points.back());
    }
    // The picture may be of an earlier selection.
    const Inspection& seen = playback_->report().inspection;
    const Subject& subject = seen.subject;
    const std::optional<Inspection::Member>& member = seen.member;
    const DrawList& list = *playback_->snapshot()->list;
    const bool isCurrent = subject.entity == selection_->get().entity && subject.member == selection_->get().member;
    const std::optional<EntityIndex> index = list.scene().find(subject.entity);
    const ResolvedEntity* agent = isCurrent && index && member ? &list.entity(*index) : nullptr;
    if (isCurrent && index && !playback_->snapshot()->hidden[*index]) debugLines.append(seen.lines);
    debugLines.append(seen.sights);
    showLabelsAndLegend();

    QStringList lines = agent && member ? describe(*agent, *member) : QStringList{""};
    title_ = lines.takeFirst();
    facts_ = lines.join('\n');
    emit changed();
    const QVariantList pushes = agent && member && prediction && prediction->probe
                                    ? drawPushes(*agent, member->position, *prediction->probe, debugLines)
                                    : QVariantList();
    if (std::exchange(pushes_, pushes) != pushes) emit pushesChanged();
}

QStringList DebugOverlay::describe(const ResolvedEntity& entity, const Inspection::Member& member) const {
    QStringList lines{
        entity.isMany() ? tr("Member %1").arg(member.index) : QString::fromStdString(entity.label).simplified(),
        tr("%1 m/s").arg(withOneDecimal(member.speed))};
    if (!entity->hasMembers()) lines.removeLast();
    if (member.neighbors)
        lines.back() +=
            "  ·  " + (member.neighbors == 1U ? tr("1 neighbor") : tr("%1 neighbors").arg(*member.neighbors));

    const std::optional<MemberView::StateEntry>& cause = member.state;
    if (!cause) return lines;
    lines << tr("In “%1” for %2 s").arg(QString::fromUtf8(cause->id), withOneDecimal(cause->seconds));
    if (!cause->transition) return lines;
    const Value& transition = (*entity.written)["stateMachine"]["transitions"].items().at(*cause->transition);
    const std::string& from = transition["from"].text();
    lines << (!isId(from) ? tr("Because: %1") : tr("From “%1”: %2").arg(QString::fromStdString(from)))
                 .arg(conditionsOf(transition, document_->scene()));
    return lines;
}

QVariantList DebugOverlay::drawPushes(const ResolvedEntity& entity, Vec3 at, const Probe& probe,
                                      DebugLines& debugLines) const {
    const View view = playback_->camera()->view();
    const std::optional<Behavior>& behavior = entity->behavior;
    const bool blendsDirections = behavior && behavior->blend == Blend::Direction;
    float strongest = weakPush;
    for (const Probe::Push& push : probe.pushes) strongest = std::max(strongest, glm::length(push.added));
    QVariantList rows;
    LabelPlaces places;
    for (const auto& [goal, label, added] : probe.pushes) {
        const int lineStyle = int(LineStyle::FirstPush) + int(goal) % pushStyles;
        const float share = glm::length(added) / strongest;
        const Vec3 tip = at + added * (longestArrowPixels * view.metersPerPixel(at) / strongest);
        const bool isSeen = share > 0.08F && view.depthOf(tip) > 0 && view.depthOf(at) > 0;
        if (isSeen) debugLines.pen(LineStyle(lineStyle), 2.5F).arrow(at, tip, view);
        // The label lies beyond the tip.
        Vec2 pixel = view.project(tip).value_or(Vec2(0));
        pixel += Vec2(unitOr({pixel - view.project(at).value_or(Vec2(0)), 0}, worldUp)) * Vec2(38, 14);
        if (isSeen) pixel = places.take(pixel, translated(label));
        rows << QVariantMap{{"label", translated(label)},
                            {"lineStyle", lineStyle},
                            {"share", share},
                            {"amount", withOneDecimal(glm::length(added)) + (blendsDirections ? "" : " m/s²")},
                            {"isSeen", isSeen},
                            {"x", pixel.x},
                            {"y", pixel.y}};
    }
    return rows;
}

}  // namespace covey
