#pragma once

#include <QObject>
#include <QPointF>
#include "core/base/problem.h"

namespace covey {

class Editor;

/// Puts files that are dropped or imported into the scene.
class FileDrops : public QObject {
    Q_OBJECT

public:
    explicit FileDrops(Editor& editor) : editor_(&editor) {}

    /// Opens a scene; imports a model or an emitter at this point of the viewport; gives the selection an image.
    void take(const QString& path, QPointF at);

signals:
    void notified(const QString& notice);

private:
    void giveImage(const QString& path);
    void importEmitter(const QString& path, QPointF at);
    /// Asks what it is to be.
    void importModel(const QString& path, QPointF at);
    void addScenery(const QString& path, bool isSolid);
    void addFlock(const QString& path, QPointF at);
    void tellOfLosses(const QString& path, const Problems& warnings);

    Editor* editor_;
};

}  // namespace covey
