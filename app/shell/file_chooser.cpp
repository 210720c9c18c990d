#include "app/shell/file_chooser.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QWindow>

namespace covey {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("FileChooser", text); }

QFileDialog* newDialog(QObject& owner, const QString& title, const QString& filter, const QString& nearPath,
                       const WithPath& then) {
    auto* dialog = new QFileDialog(nullptr, title, QFileInfo(nearPath).path());
    dialog->setNameFilters({filter, tr("All files (*)")});
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowModality(Qt::ApplicationModal);
    dialog->resize(760, 480);
    dialog->createWinId();
    dialog->windowHandle()->setTransientParent(QGuiApplication::focusWindow());
    QObject::connect(&owner, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    QObject::connect(dialog, &QFileDialog::fileSelected, &owner, then, Qt::QueuedConnection);
    return dialog;
}

QString sceneFilter() { return tr("Covey scenes (*.covey.json)"); }

void showForOpening(QFileDialog* dialog) {
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->show();
}

void showForSaving(QFileDialog* dialog, const QString& suggestedPath, const QString& suffix) {
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(QFileInfo(suggestedPath).fileName());
    dialog->show();
}

}  // namespace

void chooseSceneToOpen(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Open Scene"), sceneFilter(), nearPath, then));
}

void chooseFileToImport(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Import"),
                             tr("Models and emitters (*.glb *.gltf *.fbx *.obj *.sks *.pex *.plist)"), nearPath, then));
}

void chooseModel(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Choose Model"), tr("Models (*.glb *.gltf *.fbx *.obj)"), nearPath, then));
}

void chooseImage(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Choose Image"),
                             tr("Images (*.png *.jpg *.jpeg *.tif *.tiff *.tga *.webp *.bmp)"), nearPath, then));
}

void chooseEnvironment(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Choose Environment"), tr("HDR panoramas (*.hdr *.exr)"), nearPath, then));
}

void chooseAudio(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(
        newDialog(owner, tr("Choose Recording"), tr("Recordings (*.wav *.flac *.ogg *.oga)"), nearPath, then));
}

void chooseBank(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Choose SoundFont"), tr("SoundFonts (*.sf2 *.sf3)"), nearPath, then));
}

void chooseCache(QObject& owner, const QString& nearPath, const WithPath& then) {
    showForOpening(newDialog(owner, tr("Choose Cache"), tr("Motion caches (*.covey-cache)"), nearPath, then));
}

void chooseWhereToSaveScene(QObject& owner, const QString& suggestedPath, const WithPath& then) {
    showForSaving(newDialog(owner, tr("Save Scene"), sceneFilter(), suggestedPath, then), suggestedPath, "covey.json");
}

void chooseWhereToExport(QObject& owner, const QString& suggestedPath, const QString& extension, const WithPath& then) {
    // A dialog for saving would go into a folder that exists, and the export would land inside the last one.
    if (extension.isEmpty() && QFileInfo(suggestedPath).isDir()) {
        QFileDialog* dialog = newDialog(owner, tr("Export"), tr("Folders (*)"), suggestedPath, then);
        dialog->setFileMode(QFileDialog::Directory);
        dialog->setOption(QFileDialog::ShowDirsOnly);
        dialog->selectFile(QFileInfo(suggestedPath).fileName());
        dialog->show();
        return;
    }
    const QString filter = extension.isEmpty() ? tr("The name of a new folder (*)") : '*' + extension;
    showForSaving(newDialog(owner, tr("Export"), filter, suggestedPath, then), suggestedPath, extension.mid(1));
}

void chooseWhereToSaveInput(QObject& owner, const QString& suggestedPath, const WithPath& then) {
    showForSaving(newDialog(owner, tr("Save Input"), tr("Recorded input (*.input.json)"), suggestedPath, then),
                  suggestedPath, "input.json");
}

}  // namespace covey
