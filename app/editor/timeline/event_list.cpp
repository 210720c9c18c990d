#include "app/editor/timeline/event_list.h"

#include <ranges>
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"

namespace covey {

EventList::EventList(SelectionModel& selection, PlaybackController& playback)
    : selection_(&selection), playback_(&playback) {
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &EventList::changed);
    connect(&playback, &PlaybackController::eventsChanged, this, [this] {
        if (!timer_.isActive()) timer_.start(250);
    });
}

QVariantList EventList::rows() const {
    QVariantList rows;
    const ResolvedScene& scene = *playback_->scene();
    for (const LoggedEvent& event : std::views::reverse(playback_->events().events())) {
        const std::optional<EntityIndex> index = scene.find(event.entity);
        if (!index) continue;
        const ResolvedEntity& entity = scene.entities[*index];
        const std::optional<EntityIndex> other = event.name == "enter" ? std::nullopt : scene.find(event.detail);
        rows << QVariantMap{{"time", double(event.tick) / scene.settings.tickRate},
                            {"entity", QString::fromStdString(event.entity)},
                            {"index", event.index},
                            {"who", QString::fromStdString(entity.label).simplified() +
                                        (entity.isMany() ? " · " + QString::number(event.index) : "")},
                            {"name", QString::fromStdString(event.name)},
                            {"detail", QString::fromStdString(other ? scene.entities[*other].label : event.detail)}};
    }
    return rows;
}

void EventList::visit(double time, const QString& entity, int index) {
    playback_->pause();
    playback_->seek(time);
    selection_->set({entity.toStdString(), index});
}

}  // namespace covey
