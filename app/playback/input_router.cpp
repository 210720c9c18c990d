#include "app/playback/input_router.h"

#include <QDir>
#include <QFileInfo>
#include <QKeySequence>

#include "app/files/input_file.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/playback/playback_controller.h"
#include "app/render/qt_types.h"
#include "app/shell/file_chooser.h"
#include "core/schema/fields/key_names.h"

namespace covey {
namespace {

std::string nameOfKey(int key) {
    if (key == Qt::Key_Return) return "Enter";
    if (key == Qt::Key_Shift) return "Shift";
    if (key == Qt::Key_Control) return "Ctrl";
    return keyNamed(QKeySequence(key).toString().toStdString()).value_or("");
}

}  // namespace

InputRouter::InputRouter(PlaybackController& playback) : playback_(&playback) {
    connect(playback_, &PlaybackController::sceneChanged, this, &InputRouter::listControls);
    connect(playback_, &PlaybackController::playingChanged, this, &InputRouter::takeOver);
    connect(playback_, &PlaybackController::restarted, this, [this] {
        sent_.clear();
        send();
    });
    connect(playback_->camera(), &ViewCamera::changed, this, &InputRouter::send);
    gamepadTimer_.setInterval(8);
    gamepadTimer_.callOnTimeout(this, &InputRouter::pollGamepads);
}

bool InputRouter::takes(int key, int modifiers) const {
    // Ctrl+S still saves, unless the scene has its own use for Ctrl.
    const bool isCommand = (modifiers & (Qt::AltModifier | Qt::MetaModifier)) != 0 ||
                           ((modifiers & Qt::ControlModifier) != 0 && !usedKeys_.contains("Ctrl"));
    return isDriving_ && !isCommand && usedKeys_.contains(nameOfKey(key));
}

bool InputRouter::press(int key, int modifiers) {
    if (!takes(key, modifiers)) return false;
    inputState_.keys.insert(nameOfKey(key));
    send();
    return true;
}

bool InputRouter::release(int key) {
    if (inputState_.keys.erase(nameOfKey(key)) == 0) return false;
    send();
    return true;
}

void InputRouter::point(QPointF pixel) {
    inputState_.pixel = fromQt(pixel);
    send();
}

bool InputRouter::grab(QPointF pixel) {
    if (!isDriving_) return false;
    const auto held = std::ranges::find_if(driven_, [&](const ResolvedEntity& entity) {
        return takesHold(entity, fromQt(pixel), playback_->camera()->view());
    });
    if (held == driven_.end()) return false;
    inputState_.pulled = held->id;
    point(pixel);
    return true;
}

void InputRouter::drop() {
    inputState_.pulled.clear();
    send();
}

void InputRouter::saveInput(const LoadedScene& scene, const Scene& saved, const QString& scenePath) {
    const QString suggested = QFileInfo(scenePath).dir().filePath(sceneNameOf(scenePath) + ".input.json");
    const UsedFiles used(scene.scene, *scene.assets, QFileInfo(scenePath).isAbsolute() ? scenePath : QString());
    chooseWhereToSaveInput(*this, suggested, [=, this](const QString& path) {
        const auto save = [=, this](const Recording& recording) {
            std::optional<Problem> failure = used.refusalOf(path);
            if (!failure)
                failure =
                    saveInputFile(recording.replayingOn(std::array{scene.scene, saved}), scene.scene, scenePath, path);
            QString notice =
                recording.isEarlier ? tr("Saved %1, from the last run that had input or edits") : tr("Saved %1");
            if (recording.log.empty()) notice = tr("Saved %1, which is empty: nothing was driven or edited");
            emit failure ? inputNotSaved(*failure) : inputSaved(notice.arg(path));
        };
        connect(playback_, &PlaybackController::recorded, this, save, Qt::SingleShotConnection);
        playback_->post(request::GetRecording());
    });
}

void InputRouter::setDriving(bool isDriving) {
    isDriving = isDriving && isInteractive() && playback_->isPlaying();
    if (isDriving == isDriving_) return;
    isDriving_ = isDriving;
    inputState_.keys.clear();
    inputState_.pulled.clear();
    inputState_.gamepads.clear();
    if (isDriving)
        gamepadTimer_.start();
    else
        gamepadTimer_.stop();
    send();
    emit drivingChanged();
}

void InputRouter::pollGamepads() {
    if (!gamepads_) gamepads_ = std::make_unique<Gamepads>();
    const std::vector<Gamepad> pads = gamepads_->poll();
    if (std::exchange(inputState_.gamepads, pads) != pads) send();
    if (std::exchange(hasGamepad_, !pads.empty()) != !pads.empty()) listControls();
}

void InputRouter::listControls() {
    driven_ = drivenEntitiesOf(*playback_->scene());
    usedKeys_.clear();
    for (const ResolvedEntity& entity : driven_)
        for (const KeyBinding& binding : bindingsOf(entity)) usedKeys_.insert(binding.keys.begin(), binding.keys.end());
    QVariantList legend;
    for (const LegendLine& line : legendOf(driven_, hasGamepad_)) {
        QStringList keys;
        for (const std::string& key : line.keys) keys << QString::fromStdString(key);
        legend << QVariantMap{{"action", QString::fromStdString(line.action).simplified()}, {"keys", keys}};
    }
    setDriving(isDriving_);
    if (std::exchange(legend_, legend) != legend) emit sceneChanged();
}

void InputRouter::send() {
    for (std::size_t position = 0; const ResolvedEntity& entity : driven_) {
        Control& sent = sent_[entity.id];
        Control control = controlOf(entity, inputState_, playback_->camera()->view(), position++);
        if (!isDriving_ && entity->controller.value_or(Controller{}).mode == ControlMode::Pointer)
            control.pointer = sent.pointer;
        if (control == sent) continue;
        sent = control;
        playback_->post(command::SetControl{entity.id, control});
    }
}

}  // namespace covey
