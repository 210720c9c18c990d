#pragma once

#include <memory>
#include <optional>

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QUndoStack>

#include "app/transport/messages.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

/// The open scene, its history and its file. The scene is always valid: an edit that would spoil it is refused.
class Document : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(QString name READ name NOTIFY stateChanged)
    Q_PROPERTY(bool modified READ isModified NOTIFY stateChanged)
    /// The names of the steps, or empty if there is none.
    Q_PROPERTY(QString undoName READ undoName NOTIFY stateChanged)
    Q_PROPERTY(QString redoName READ redoName NOTIFY stateChanged)
    Q_PROPERTY(bool empty READ isEmpty NOTIFY sceneChanged)

public:
    Document();
    ~Document() override;

    const Scene& scene() const { return scene_; }
    const std::shared_ptr<const ResolvedScene>& resolved() const { return resolved_; }
    /// As its file held it when that was last read or written; with no file, as it is.
    const Scene& savedScene() const { return path_.isEmpty() ? scene_ : saved_; }
    AssetStore& assets() const { return *assets_; }
    /// What a run takes.
    LoadedScene loaded() const { return {scene_, resolved_, false, assets_}; }
    const Problems& warnings() const { return warnings_; }

    /// Makes an edit as one undo step, unless it changes nothing. Returns why not if it is refused.
    std::optional<Problem> apply(const QString& name, Result<Scene> edited);

    // A gesture is any number of previews, which become one undo step when it is finished.
    std::optional<Problem> preview(const QString& name, Result<Scene> edited);
    void finishGesture();
    /// False if there was none.
    bool cancelGesture();
    /// The scene as it was before the present gesture.
    const Scene& sceneBeforeGesture() const { return gesture_ ? gesture_->before : scene_; }

    Q_INVOKABLE void undo();
    Q_INVOKABLE void redo();

    void clear();
    /// After an error the document is as it was. A built-in sample, whose path starts with ":", opens without a file.
    Problems open(const QString& path);
    /// After an error the file is as it was, and the document is still unsaved.
    std::optional<Problem> save(const QString& path);
    /// Unsaved work for the file at `path`, which may be empty. `fileDigest` is that of the file as the work knew it.
    void recover(Scene scene, const QString& path, std::string fileDigest = {});
    /// Takes what its file holds now, as a step that can be undone.
    Problems reload();
    void reloadAssets();
    /// Its file no longer holds it.
    void markUnsaved();
    /// The user has agreed that the next save replaces what the file holds now.
    void allowReplacingFile();

    /// Empty if it has no file yet.
    QString path() const { return path_.startsWith(':') ? QString() : path_; }
    QString name() const;
    /// Of its file, as that was when it was last read or written, or the user allowed replacing it.
    const std::string& fileDigest() const { return fileDigest_; }
    /// Whether its file holds something else now, which saving would lose.
    bool hasFileChanged() const;
    /// Whether its file has comments, which saving drops.
    bool hasComments() const;
    bool isModified() const { return !history_.isClean() || gesture_; }
    QString undoName() const { return history_.undoText(); }
    QString redoName() const { return history_.redoText(); }
    bool isEmpty() const { return scene_.entities.empty(); }

signals:
    /// It is another scene now. `sceneChanged` follows.
    void replaced();
    void sceneChanged();
    void stateChanged();
    void gestureCanceled();
    /// It follows `sceneChanged`.
    void assetsReloaded();
    /// It has just read or written its file.
    void matchedFile();
    void saved();

private:
    class Step;
    struct Gesture {
        QString name;
        Scene before;
    };

    void replace(Scene scene, const QString& path, std::string fileDigest);
    /// Resolves `scene_`, which is known to be valid.
    void refresh();
    void keep(const Result<std::shared_ptr<const ResolvedScene>>& resolved);

    std::shared_ptr<AssetStore> assets_ = std::make_shared<AssetStore>();
    Scene scene_;
    Scene saved_;
    std::shared_ptr<const ResolvedScene> resolved_;
    Problems warnings_;
    ResolveCache cache_;
    std::optional<Gesture> gesture_;
    QUndoStack history_;
    QString path_;
    std::string fileDigest_;
};

}  // namespace covey
