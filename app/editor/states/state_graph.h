#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QPointF>
#include <QVariantList>
#include "core/base/problem.h"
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
    /// Maps of an `id`, a `label`, and the `x` and `y` of its middle. The first is the initial state; "*" is last.
    Q_PROPERTY(QVariantList states MEMBER states_ NOTIFY changed)
    /// Maps of the positions in `states` that it goes `from` and `to`, a `label`, and its `lane` among those between
    /// them.
    Q_PROPERTY(QVariantList transitions MEMBER transitions_ NOTIFY changed)
    /// How many members are in each state, by id, with those of all that are based on it.
    Q_PROPERTY(QVariantMap counts READ counts NOTIFY countsChanged)

public:
    StateGraph(Document& document, SelectionModel& selection, PlaybackController& playback, ViewState& view);

    QVariantMap counts() const;

    Q_INVOKABLE void addState();
    Q_INVOKABLE void addTransition(const QString& from, const QString& to);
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
    void apply(const QString& name, Result<Scene> edited);

    Document* document_;
    SelectionModel* selection_;
    PlaybackController* playback_;
    ViewState* view_;
    QVariantList states_;
    QVariantList transitions_;
};

}  // namespace covey
