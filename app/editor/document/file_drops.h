#pragma once

#include <QFuture>
#include <QObject>
#include <QPointF>
#include <optional>
#include "app/files/models/model_source.h"

namespace covey {

class Editor;

/// Puts files that are dropped or imported into the scene.
class FileDrops : public QObject {
    Q_OBJECT

public:
    /// `command` is the path of the program `covey`.
    FileDrops(Editor& editor, QString command) : editor_(&editor), command_(std::move(command)) {}
    ~FileDrops() override;

    /// Opens a scene; imports a model or an emitter; gives the selection an image. What was not dropped at a point of
    /// the viewport goes in its middle.
    void take(const QString& path, std::optional<QPointF> droppedAt = {});
    /// Gives `use` what a field is to name for the model that the user chose: an FBX or OBJ file is converted first.
    /// If that fails, the user is told instead.
    void chooseModel(const QString& path, const std::function<void(const QString&)>& use);

signals:
    void notified(const QString& notice);

private:
    void giveImage(const QString& path);
    void importEmitter(const QString& path, QPointF at);
    /// Offers to update a model that is in the scene already. `under` is the entity that it was dropped on, if any.
    void takeModel(const ModelSource& model, QPointF at, const std::string& under);
    /// Asks what it is to be.
    void importModel(const ModelSource& model, QPointF at, const std::string& under);
    void addScenery(const ModelSource& model, ModelSource::Use use);
    void addFlock(const ModelSource& model, QPointF at);
    void giveModel(const ModelSource& model, const std::string& agent);
    // These tell the user of a failure.
    /// A conversion runs in the background, behind a prompt that cancels it.
    void openModel(const QString& path, const std::function<void(const ModelSource&)>& use);
    /// Writes a converted file, unless there is an error among the problems.
    bool commit(const ModelSource& model, const Problems& problems);
    void reportFailure(const QString& path, const Problems& problems);
    void tellOfLosses(const QString& path, const Problems& warnings);

    Editor* editor_;
    QString command_;
    QFuture<Result<ModelSource>> conversion_;
};

}  // namespace covey
