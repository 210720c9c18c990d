#include "app/editor/states/state_graph.h"

#include <map>

#include "app/editor/document/document.h"
#include "app/editor/document/view_state.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"
#include "core/edit/item_edits.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

constexpr QPointF firstBox(90, 62);
constexpr QPointF boxesApart(270, 84);

std::string sourceOf(const Value& transition) {
    return transition.find("from") ? transition["from"].text() : std::string(anyState);
}

/// For each id, how many transitions it is from the first state or from "any", and so its column.
std::map<std::string, int> columnsOf(const std::vector<std::string>& ids, const Value& transitions) {
    std::map<std::string, int> columns{{ids.front(), 0}, {std::string(anyState), 0}};
    for (int column = 0; column < std::ssize(ids); ++column)
        for (const Value& transition : transitions.items())
            if (const auto from = columns.find(sourceOf(transition)); from != columns.end() && from->second == column)
                columns.try_emplace(transition["to"].text(), column + 1);
    for (std::size_t at = 1; at < ids.size(); ++at) columns.try_emplace(ids[at], columns[ids[at - 1]] + 1);
    return columns;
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
    std::vector<std::string> ids;
    for (const Value& state : machine["states"].items()) ids.push_back(state["id"].text());
    if (!ids.empty()) ids.emplace_back(anyState);
    const std::map<std::string, int> columns =
        ids.empty() ? std::map<std::string, int>() : columnsOf(ids, machine["transitions"]);
    QVariantList states;
    std::map<int, int> rows;
    for (const std::string& id : ids) {
        const QPointF byDefault =
            firstBox + QPointF(boxesApart.x() * columns.at(id), boxesApart.y() * rows[columns.at(id)]++);
        const QPointF middle = view_->boxOf(QString::fromStdString(pathOf(id))).value_or(byDefault);
        states << QVariantMap{
            {"id", QString::fromStdString(id)}, {"label", nameOfItem(id)}, {"x", middle.x()}, {"y", middle.y()}};
    }
    QVariantList transitions;
    std::map<std::pair<int, int>, int> lanes;
    for (const Value& transition : machine["transitions"].items()) {
        const auto from = int(std::ranges::find(ids, sourceOf(transition)) - ids.begin());
        const auto to = int(std::ranges::find(ids, transition["to"].text()) - ids.begin());
        transitions << QVariantMap{{"from", from},
                                   {"to", to},
                                   {"lane", lanes[{from, to}]++},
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
        if (!members) continue;
        const std::optional<StateMachine>& machine = list.entity(members->entity)->stateMachine;
        for (std::uint32_t state = 0; machine && state < machine->states.size(); ++state) {
            QVariant& count = counts[QString::fromStdString(machine->states[state].id)];
            count = count.toInt() + int(std::ranges::count(members->instances, state, &Instance::state));
        }
    }
    return counts;
}

void StateGraph::apply(const QString& name, Result<Scene> edited) {
    if (const std::optional<Problem> refusal = document_->apply(name, std::move(edited))) emit refused(*refusal);
}

void StateGraph::addState() {
    const qsizetype before = states_.size();
    apply(tr("Add State"), withItem(document_->scene(), pathOf("states"), *StateMachine::descriptor().find("states"),
                                    State::descriptor()));
    if (states_.size() > before) show("states." + states_[states_.size() - 2].toMap()["id"].toString());
}

void StateGraph::addTransition(const QString& from, const QString& to) {
    const QString item = "transitions." + QString::number(transitions_.size());
    apply(tr("Add Transition"), withField(document_->scene(), pathOf(item.toStdString()),
                                          Value::Object{{"from", from.toStdString()}, {"to", to.toStdString()}}));
    show(item);
}

void StateGraph::moveState(const QString& id, QPointF middle) {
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
