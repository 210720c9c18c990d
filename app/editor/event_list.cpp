#include "app/editor/event_list.h"

#include <ranges>
#include "app/editor/selection_model.h"
#include "app/stage/stage.h"

namespace covey {

EventList::EventList(SelectionModel& selection, Stage& stage) : selection_(&selection), stage_(&stage) {
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &EventList::changed);
    connect(&stage, &Stage::eventsChanged, this, [this] {
        if (!timer_.isActive()) timer_.start(250);
    });
}

QVariantList EventList::rows() const {
    QVariantList rows;
    const ResolvedScene& scene = *stage_->scene();
    for (const LoggedEvent& event : std::views::reverse(stage_->events().events())) {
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
    stage_->pause();
    stage_->seek(time);
    selection_->set({entity.toStdString(), index});
}

}  // namespace covey
