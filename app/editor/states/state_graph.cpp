#include "app/editor/states/state_graph.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "app/editor/document/document.h"
#include "app/editor/document/view_state.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"
#include "core/edit/item_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"

namespace covey {
namespace {

std::vector<std::string> sourcesOf(const Value& transition) {
    return transition.find("from") ? decoded<OneOrMore>(transition["from"]).names : Transition().from.names;
}

/// The states, and then the groups and "any", from which a transition can be drawn too.
std::vector<std::string> boxesOf(const Value& machine) {
    std::vector<std::string> ids;
    std::set<std::string> groups;
    for (const Value& state : machine["states"].items()) {
        ids.push_back(state["id"].text());
        for (const Value& group : state["groups"].items()) groups.insert('#' + group.text());
    }
    if (ids.empty()) return ids;
    ids.insert(ids.end(), groups.begin(), groups.end());
    ids.emplace_back(anyState);
    return ids;
}

}  // namespace

StateGraph::StateGraph(Document& document, SelectionModel& selection, PlaybackController& playback, ViewState& view)
    : document_(&document), selection_(&selection), playback_(&playback), view_(&view) {
    connect(&document, &Document::sceneChanged, this, &StateGraph::layOut);
    connect(&selection, &SelectionModel::changed, this, &StateGraph::layOut);
    connect(&selection, &SelectionModel::changed, this, &StateGraph::countsChanged);
    connect(&playback, &PlaybackController::snapshotChanged, this, &StateGraph::countsChanged);
}

std::string StateGraph::pathOf(const std::string& item) const {
    return selection_->get().entity + ".stateMachine." + item;
}

void StateGraph::layOut() {
    const Result<Value> written = fieldValue(document_->scene(), selection_->get().entity + ".stateMachine");
    const Value machine = written ? *written : Value();
    const std::vector<std::string> ids = boxesOf(machine);
    const auto boxOf = [&](const std::string& id) { return std::size_t(std::ranges::find(ids, id) - ids.begin()); };

    std::vector<GraphEdge> edges;
    std::vector<std::size_t> positions;  // Of each edge's transition.
    for (std::size_t at = 0; at < machine["transitions"].items().size(); ++at) {
        const Value& transition = machine["transitions"].items()[at];
        for (const std::string& source : sourcesOf(transition)) {
            const GraphEdge edge{boxOf(source), boxOf(transition["to"].text())};
            if (edge.from == ids.size() || edge.to == ids.size()) continue;
            edges.push_back(edge);
            positions.push_back(at);
        }
    }
    std::vector<std::optional<Vec2>> pinned;
    for (const std::string& id : ids) {
        const std::optional<QPointF> middle = view_->boxOf(QString::fromStdString(pathOf(id)));
        pinned.push_back(middle ? std::optional(Vec2(middle->x(), middle->y())) : std::nullopt);
    }
    if (std::tie(pinned, edges) != std::tie(pinned_, edges_)) middles_ = layOutGraph(pinned, edges);
    std::tie(pinned_, edges_) = std::tie(pinned, edges);

    QVariantList states;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        QStringList groups;
        if (at < machine["states"].items().size())
            for (const Value& group : machine["states"].items()[at]["groups"].items()) groups << '#' + textOf(group);
        states << QVariantMap{{"id", QString::fromStdString(ids[at])},
                              {"label", nameOfItem(ids[at])},
                              {"isState", at < machine["states"].items().size()},
                              {"groups", groups},
                              {"x", middles_[at].x},
                              {"y", middles_[at].y}};
    }
    QVariantList transitions;
    const std::vector<float> bends = bendsOf(middles_, edges);
    const Field& list = *StateMachine::descriptor().find("transitions");
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const Value& transition = machine["transitions"].items()[positions[at]];
        transitions << QVariantMap{{"from", int(edges[at].from)},
                                   {"to", int(edges[at].to)},
                                   {"bend", bends[at]},
                                   {"step", QString::fromStdString(stepOf(list, transition, positions[at]))},
                                   {"muted", transition["muted"].flag()},
                                   {"label", conditionsOf(transition, document_->scene())}};
    }
    if (states == states_ && transitions == transitions_) return;
    states_ = states;
    transitions_ = transitions;
    emit changed();
}

QVariantMap StateGraph::counts() const {
    QVariantMap counts;
    const RenderSnapshot* snapshot = playback_->snapshot();
    if (!snapshot || states_.isEmpty()) return counts;
    const std::string& id = selection_->get().entity;
    std::vector<std::string> ids{id};
    for (const Entity& entity : document_->scene().entities)
        if (entity.basedOn() == id) ids.push_back(entity.id());
    for (const std::string& one : ids) {
        const DrawList& list = *snapshot->list;
        const std::optional<EntityIndex> entity = list.scene().find(one);
        const InstanceSet* members = entity ? list.membersOf(*entity) : nullptr;
        // What has no body has no instances, and is known only as the subject.
        if (const Inspection& seen = playback_->report().inspection;
            !members && seen.subject.entity == one && seen.member && seen.member->state)
            counts[QString::fromUtf8(seen.member->state->id)] = 1;
        if (!members) continue;
        const std::optional<StateMachine>& machine = list.entity(members->entity)->stateMachine;
        for (std::uint32_t state = 0; machine && state < machine->states.size(); ++state) {
            QVariant& count = counts[QString::fromStdString(machine->states[state].id)];
            count = count.toInt() + int(std::ranges::count(members->instances, state, &Instance::state));
        }
    }
    return counts;
}

bool StateGraph::apply(const QString& name, Result<Scene> edited) {
    const std::optional<Problem> refusal = document_->apply(name, std::move(edited));
    if (refusal) emit refused(*refusal);
    return !refusal;
}

std::string StateGraph::lastOf(std::string_view key) const {
    const Value::Array items = fieldValue(document_->scene(), pathOf(std::string(key)))->items();
    return fmt::format("{}.{}", key, stepOf(*StateMachine::descriptor().find(key), items.back(), items.size() - 1));
}

void StateGraph::pinBoxes() {
    for (const QVariant& box : std::as_const(states_))
        if (const QVariantMap shown = box.toMap(); !edges_.empty() || shown["id"] != "*")
            view_->setBox(QString::fromStdString(pathOf(shown["id"].toString().toStdString())),
                          {shown["x"].toDouble(), shown["y"].toDouble()});
}

void StateGraph::addState() {
    pinBoxes();
    if (apply(tr("Add State"), withItem(document_->scene(), pathOf("states"),
                                        *StateMachine::descriptor().find("states"), State::descriptor())))
        show(QString::fromStdString(lastOf("states")));
}

void StateGraph::addTransition(const QString& from, const QString& to) {
    pinBoxes();
    if (apply(tr("Add Transition"),
              withTransition(document_->scene(), selection_->get().entity, from.toStdString(), to.toStdString())))
        show(QString::fromStdString(lastOf("transitions")));
}

void StateGraph::arrange() {
    view_->forgetBoxes(QString::fromStdString(pathOf("")));
    layOut();
}

void StateGraph::moveState(const QString& id, QPointF middle) {
    if (std::ranges::count(pinned_, std::optional<Vec2>()) > 0) pinBoxes();
    view_->setBox(QString::fromStdString(pathOf(id.toStdString())),
                  {std::max(middle.x(), 60.0), std::max(middle.y(), 20.0)});
    layOut();
}

void StateGraph::show(const QString& item) { selection_->select(QString::fromStdString(pathOf(item.toStdString()))); }

void StateGraph::remove(const QString& item) {
    apply(item.startsWith("states") ? tr("Remove State") : tr("Remove Transition"),
          withoutItem(document_->scene(), pathOf(item.toStdString())));
}

}  // namespace covey
