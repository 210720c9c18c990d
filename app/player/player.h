#pragma once

#include "app/shell/prompt.h"
#include "app/stage/stage.h"

namespace covey {

/// The backend of the player's window.
class Player : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The program owns it.")
    Q_PROPERTY(covey::Stage* stage READ stage CONSTANT)
    Q_PROPERTY(covey::Prompt* prompt READ prompt CONSTANT)
    /// Empty until a scene is open.
    Q_PROPERTY(QString sceneName READ sceneName NOTIFY opened)

public:
    Player();

    /// Starts playing it. After an error the scene that was open plays on.
    Problems open(const QString& path);
    Q_INVOKABLE void chooseScene();
    Q_INVOKABLE void restart();

    Stage* stage() { return &stage_; }
    Prompt* prompt() { return &prompt_; }
    QString sceneName() const;

signals:
    void opened();

private:
    Stage stage_{Stage::Role::Showing};
    Prompt prompt_;
    QString path_;
};

}  // namespace covey
