#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QStringList>
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

class Document;
class Prompt;
class SelectionModel;
class PlaybackController;
class Viewport;

/// What the Edit menu, the context menus and the outliner do to the selection.
class EntityActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// What the selection is, for the commands that need one thing or another: "any", "one", "template", "instance",
    /// "member", "members", "hiddenMembers", "closed", "smooth", and the key of each component.
    Q_PROPERTY(QStringList traits MEMBER traits_ NOTIFY traitsChanged)
    /// In words, what the selection is an instance or a template of; empty if it is neither.
    Q_PROPERTY(QString lineage MEMBER lineage_ NOTIFY lineageChanged)

public:
    EntityActions(Document& document, SelectionModel& selection, PlaybackController& playback, Viewport& viewport,
                  Prompt& prompt);

    /// Hides the selected members, or removes the selected point of a path, or else the selection. If others refer to
    /// that, it asks first.
    Q_INVOKABLE void remove();
    Q_INVOKABLE void duplicate();
    Q_INVOKABLE void copy();
    Q_INVOKABLE void paste();
    Q_INVOKABLE void selectAll();
    Q_INVOKABLE void rename(const QString& id, const QString& name);
    /// The selection, dropped before an entity (-1), on it (0) or after it (1). A path that is dropped on agents is
    /// followed by them.
    Q_INVOKABLE void dropAt(const QString& id, int where);
    Q_INVOKABLE bool wouldLead(const QString& id) const;

    Q_INVOKABLE void makeTemplate();
    Q_INVOKABLE void placeInstances();
    Q_INVOKABLE void selectTemplate();
    Q_INVOKABLE void reversePath();
    /// "closed" or "smooth".
    Q_INVOKABLE void togglePathFlag(const QString& key);
    Q_INVOKABLE void reroll();
    Q_INVOKABLE void hideMember();
    Q_INVOKABLE void showMembers();
    // These two add a layer of the selected members.
    Q_INVOKABLE void addLayer();
    Q_INVOKABLE void hideMembers();
    Q_INVOKABLE void addCheck();
    Q_INVOKABLE void keyPosition();
    Q_INVOKABLE void lookThrough();
    Q_INVOKABLE void follow();
    /// Pastes it, and selects what is new.
    void insert(const QString& name, const Scene& clipboard);

signals:
    void traitsChanged();
    void lineageChanged();
    void notified(const QString& notice);

private:
    const std::string& entity() const;
    Value valueOf(const std::string& field) const;
    QString selectionName() const;
    /// False if it was refused.
    bool apply(const QString& name, Result<Scene> edited);
    void listTraits();

    Document* document_;
    SelectionModel* selection_;
    PlaybackController* playback_;
    Viewport* viewport_;
    Prompt* prompt_;
    QStringList traits_;
    QString lineage_;
};

}  // namespace covey
