#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QPointF>
#include <QVariantList>
#include "core/base/problem.h"
#include "core/edit/graph_layout.h"
#include "core/scene/scene.h"

namespace covey {

class Document;
class SelectionModel;
class PlaybackController;
class ViewState;

/// The selected entity's state machine, as boxes and arrows.
class StateGraph : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of an `id`, a `label`, whether it `isState`, its `groups`, and the `x` and `y` of its middle. The first is
    /// the initial state. After the states come the groups, and "*" is last.
    Q_PROPERTY(QVariantList states MEMBER states_ NOTIFY changed)
    /// An arrow for each source of each transition: maps of the positions in `states` that it goes `from` and `to`, its
    /// `bend` to the left, a `label`, whether it is `muted`, and the `step` that names the transition in a field path.
    Q_PROPERTY(QVariantList transitions MEMBER transitions_ NOTIFY changed)
    /// How many members are in each state, by id, with those of all that are based on it.
    Q_PROPERTY(QVariantMap counts READ counts NOTIFY countsChanged)

public:
    StateGraph(Document& document, SelectionModel& selection, PlaybackController& playback, ViewState& view);

    QVariantMap counts() const;

    Q_INVOKABLE void addState();
    Q_INVOKABLE void addTransition(const QString& from, const QString& to);
    /// Lays all the boxes out afresh.
    Q_INVOKABLE void arrange();
    Q_INVOKABLE void moveState(const QString& id, QPointF middle);
    // `item` is the end of a field path, such as "states.calm" or "transitions.2".
    Q_INVOKABLE void show(const QString& item);
    Q_INVOKABLE void remove(const QString& item);

signals:
    void changed();
    void countsChanged();
    void refused(const covey::Problem& problem);

private:
    std::string pathOf(const std::string& item) const;
    void layOut();
    bool apply(const QString& name, Result<Scene> edited);
    /// The end of the field path of the last item in one of the machine's lists.
    std::string lastOf(std::string_view key) const;
    /// So that none moves under the pointer while the user works on the graph.
    void pinBoxes();

    Document* document_;
    SelectionModel* selection_;
    PlaybackController* playback_;
    ViewState* view_;
    // The last layout, and what it was made for.
    std::vector<Vec2> middles_;
    std::vector<std::optional<Vec2>> pinned_;
    std::vector<GraphEdge> edges_;
    QVariantList states_;
    QVariantList transitions_;
};

}  // namespace covey
