#pragma once

#include <QObject>
#include <QPointF>
#include <QSettings>
#include <QVariantMap>
#include <memory>
#include <optional>

namespace covey {

class Document;
class SelectionModel;

/// What the editor remembers of one scene for this user: what is hidden and locked, where the state boxes are, and
/// which files an export may replace. It is kept in the user's folder, by the scene's path. So it adds nothing to the
/// scene's diffs, and a scene from someone else cannot bring a consent with it.
class ViewState : public QObject {
    Q_OBJECT

public:
    ViewState(const Document& document, SelectionModel& selection);

    /// `state` is a state's field path. Nothing unless the user has moved its box.
    std::optional<QPointF> boxOf(const QString& state) const;
    void setBox(const QString& state, QPointF middle) { set("boxes/" + state, middle); }

    /// Of all the states whose paths start so.
    void forgetBoxes(const QString& prefix);

    bool mayExportTo(const QString& path) const;
    void allowExportTo(const QString& path);

private:
    void set(const QString& key, const QVariant& value);
    void openFile();
    void load();
    /// A scene that is saved under a new name takes its state along.
    void followSave();

    const Document* document_;
    SelectionModel* selection_;
    QVariantMap values_;
    QString scenePath_;
    std::unique_ptr<QSettings> file_;  ///< Null while the scene has no file.
};

}  // namespace covey
