#pragma once

#include <QObject>
#include <QPointF>
#include <optional>
#include "core/base/problem.h"

namespace covey {

class Editor;

/// Puts files that are dropped or imported into the scene.
class FileDrops : public QObject {
    Q_OBJECT

public:
    explicit FileDrops(Editor& editor) : editor_(&editor) {}

    /// Opens a scene; imports a model or an emitter; gives the selection an image. What was not dropped at a point of
    /// the viewport goes in its middle.
    void take(const QString& path, std::optional<QPointF> droppedAt = {});

signals:
    void notified(const QString& notice);

private:
    void giveImage(const QString& path);
    void importEmitter(const QString& path, QPointF at);
    /// Offers to update a model that is in the scene already. `under` is the entity that it was dropped on, if any.
    void takeModel(const QString& path, QPointF at, const std::string& under);
    /// Asks what it is to be.
    void importModel(const QString& path, QPointF at, const std::string& under);
    void addScenery(const QString& path, bool isSolid);
    void addFlock(const QString& path, QPointF at);
    void tellOfLosses(const QString& path, const Problems& warnings);

    Editor* editor_;
};

}  // namespace covey
