#include "app/shell/file_chooser.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QWindow>

namespace covey {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("FileChooser", text); }

QFileDialog* newDialog(QObject& owner, const QString& title, const QString& nearPath, const WithPath& then) {
    auto* dialog = new QFileDialog(nullptr, title, QFileInfo(nearPath).path());
    dialog->setNameFilters({tr("Covey scenes (*.covey.json)"), tr("All files (*)")});
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowModality(Qt::ApplicationModal);
    dialog->resize(760, 480);
    dialog->createWinId();
    dialog->windowHandle()->setTransientParent(QGuiApplication::focusWindow());
    QObject::connect(&owner, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    QObject::connect(dialog, &QFileDialog::fileSelected, &owner, then, Qt::QueuedConnection);
    return dialog;
}

}  // namespace

void chooseSceneToOpen(QObject& owner, const QString& nearPath, const WithPath& then) {
    QFileDialog* dialog = newDialog(owner, tr("Open Scene"), nearPath, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->show();
}

void chooseWhereToSaveScene(QObject& owner, const QString& suggestedPath, const WithPath& then) {
    QFileDialog* dialog = newDialog(owner, tr("Save Scene"), suggestedPath, then);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("covey.json");
    dialog->selectFile(QFileInfo(suggestedPath).fileName());
    dialog->show();
}

}  // namespace covey
