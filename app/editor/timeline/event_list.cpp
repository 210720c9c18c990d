#include "app/editor/timeline/event_list.h"

#include <ranges>
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"

namespace covey {

EventList::EventList(SelectionModel& selection, PlaybackController& playback)
    : selection_(&selection), playback_(&playback) {
    connect(&playback, &PlaybackController::sceneChanged, this, &EventList::declaredChanged);
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &EventList::changed);
    connect(&playback, &PlaybackController::eventsChanged, this, [this] {
        if (!timer_.isActive()) timer_.start(250);
    });
}

QVariantList EventList::rows() const {
    constexpr qsizetype mostRows = 300;
    const QStringList words = filter_.split(' ', Qt::SkipEmptyParts);
    QVariantList rows;
    const ResolvedScene& scene = *playback_->scene();
    for (const LoggedEvent& event : std::views::reverse(playback_->events().events())) {
        const std::optional<EntityIndex> index = scene.find(event.entity);
        if (!index) continue;
        const ResolvedEntity& entity = scene.entities[*index];
        const std::optional<EntityIndex> other = event.name == "enter" ? std::nullopt : scene.find(event.detail);
        const QVariantMap row{{"time", double(event.tick) / scene.settings.tickRate},
                              {"entity", QString::fromStdString(event.entity)},
                              {"index", event.index},
                              {"who", QString::fromStdString(entity.label).simplified() +
                                          (entity.isMany() ? " · " + QString::number(event.index) : "")},
                              {"name", QString::fromStdString(event.name)},
                              {"detail", QString::fromStdString(other ? scene.entities[*other].label : event.detail)}};
        const QString text = row["who"].toString() + ' ' + row["name"].toString() + ' ' + row["detail"].toString();
        if (std::ranges::all_of(words, [&](const QString& word) {
                return word.startsWith('-') ? word.size() == 1 || !text.contains(word.mid(1), Qt::CaseInsensitive)
                                            : text.contains(word, Qt::CaseInsensitive);
            }))
            rows << row;
        if (rows.size() == mostRows) break;
    }
    return rows;
}

void EventList::visit(double time, const QString& entity, int index) {
    playback_->pause();
    playback_->seek(time);
    selection_->set({entity.toStdString(), index});
}

QStringList EventList::declared() const {
    QStringList names;
    if (const ResolvedScene* scene = playback_->scene())
        for (const std::string& name : scene->settings.events) names << QString::fromStdString(name);
    return names;
}

void EventList::send(const QString& event, double value) {
    const Selection& selection = selection_->get();
    const std::optional<EntityIndex> index = playback_->scene()->find(selection.entity);
    const ResolvedEntity* entity = index && selection.others.empty() ? &playback_->scene()->entities[*index] : nullptr;
    if (entity && entity->mind == index && (selection.member || !entity->isMany()))
        playback_->post(
            command::Send{event.toStdString(), entity->id, selection.member.value_or(0), std::nullopt, value});
    else
        playback_->post(command::Broadcast{event.toStdString(), Vec3(0), everywhere, value});
}

}  // namespace covey
