#include "app/stage/pilot.h"

#include <QDir>
#include <QFileInfo>
#include <QKeySequence>

#include "app/files/input_file.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/shell/file_chooser.h"
#include "app/stage/qt_types.h"
#include "app/stage/stage.h"
#include "core/schema/key_names.h"

namespace covey {
namespace {

std::string nameOfKey(int key) {
    if (key == Qt::Key_Return) return "Enter";
    if (key == Qt::Key_Shift) return "Shift";
    if (key == Qt::Key_Control) return "Ctrl";
    return keyNamed(QKeySequence(key).toString().toStdString()).value_or("");
}

}  // namespace

Pilot::Pilot(Stage& stage) : stage_(&stage) {
    connect(stage_, &Stage::sceneChanged, this, &Pilot::listControls);
    connect(stage_, &Stage::playingChanged, this, &Pilot::takeOver);
    connect(stage_, &Stage::restarted, this, [this] {
        sent_.clear();
        send();
    });
    connect(stage_->camera(), &StageCamera::changed, this, &Pilot::send);
}

bool Pilot::takes(int key, int modifiers) const {
    // Ctrl+S still saves, unless the scene has its own use for Ctrl.
    const bool isCommand = (modifiers & (Qt::AltModifier | Qt::MetaModifier)) != 0 ||
                           ((modifiers & Qt::ControlModifier) != 0 && !usedKeys_.contains("Ctrl"));
    return isDriving_ && !isCommand && usedKeys_.contains(nameOfKey(key));
}

bool Pilot::press(int key, int modifiers) {
    if (!takes(key, modifiers)) return false;
    hands_.keys.insert(nameOfKey(key));
    send();
    return true;
}

bool Pilot::release(int key) {
    if (hands_.keys.erase(nameOfKey(key)) == 0) return false;
    send();
    return true;
}

void Pilot::point(QPointF pixel) {
    hands_.pixel = fromQt(pixel);
    send();
}

bool Pilot::grab(QPointF pixel) {
    if (!isDriving_) return false;
    const auto held = std::ranges::find_if(driven_, [&](const ResolvedEntity& entity) {
        return takesHold(entity, fromQt(pixel), stage_->camera()->view());
    });
    if (held == driven_.end()) return false;
    hands_.pulled = held->id;
    point(pixel);
    return true;
}

void Pilot::drop() {
    hands_.pulled.clear();
    send();
}

void Pilot::saveInput(const LoadedScene& scene, const QString& scenePath) {
    const QString suggested = QFileInfo(scenePath).dir().filePath(sceneNameOf(scenePath) + ".input.json");
    const UsedFiles used(scene.scene, *scene.assets, QFileInfo(scenePath).isAbsolute() ? scenePath : QString());
    chooseWhereToSaveInput(*this, suggested, [=, this](const QString& path) {
        const auto save = [=, this](const Report::Recording& recording) {
            std::optional<Problem> failure = used.refusalOf(path);
            if (!failure) failure = saveInputFile(recording.watched, scene.scene, scenePath, path);
            emit failure ? inputNotSaved(*failure) : inputSaved(path);
        };
        connect(stage_, &Stage::recorded, this, save, Qt::SingleShotConnection);
        stage_->post(request::GetRecording());
    });
}

void Pilot::setDriving(bool isDriving) {
    isDriving = isDriving && isInteractive() && stage_->isPlaying();
    if (isDriving == isDriving_) return;
    isDriving_ = isDriving;
    hands_.keys.clear();
    hands_.pulled.clear();
    send();
    emit drivingChanged();
}

void Pilot::listControls() {
    driven_.clear();
    usedKeys_.clear();
    for (const ResolvedEntity& entity : stage_->scene()->entities)
        if (entity->controller && entity->hasMembers()) driven_.push_back(entity);

    QVariantList legend;
    const auto add = [&](const QString& action, const QStringList& keys) {
        legend << QVariantMap{{"action", action}, {"keys", keys}};
    };
    const std::map<std::string, QString> directions{{"forward", tr("Forward")}, {"back", tr("Back")},
                                                    {"left", tr("Left")},       {"right", tr("Right")},
                                                    {"rise", tr("Rise")},       {"sink", tr("Sink")}};
    for (const ResolvedEntity& entity : driven_) {
        add(QString::fromStdString(entity.label).simplified(), {});
        const ControlMode mode = entity->controller.value_or(Controller{}).mode;
        if (mode == ControlMode::Pointer) add(tr("Move"), {tr("Pointer")});
        if (mode == ControlMode::Slingshot) add(tr("Pull, and let go"), {tr("Drag")});
        for (const Binding& binding : bindingsOf(entity)) {
            QStringList keys;
            for (const std::string& key : binding.keys) keys << QString::fromStdString(*usedKeys_.insert(key).first);
            QString action = binding.isButton ? QString::fromStdString(binding.action) : directions.at(binding.action);
            action.front() = action.front().toUpper();
            add(action, keys);
        }
    }
    setDriving(isDriving_);
    if (std::exchange(legend_, legend) != legend) emit sceneChanged();
}

void Pilot::send() {
    for (const ResolvedEntity& entity : driven_) {
        Control& sent = sent_[entity.id];
        Control control = controlOf(entity, hands_, stage_->camera()->view());
        if (!isDriving_ && entity->controller.value_or(Controller{}).mode == ControlMode::Pointer)
            control.pointer = sent.pointer;
        if (control == sent) continue;
        sent = control;
        stage_->post(command::SetControl{entity.id, control});
    }
}

}  // namespace covey
