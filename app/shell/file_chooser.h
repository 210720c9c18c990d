#pragma once

#include <QString>
#include <functional>

class QObject;

namespace covey {

/// Called with the chosen path, or not at all.
using WithPath = std::function<void(const QString& path)>;

// The desktop's dialogs, over the focused window. They return at once, and go away with `owner`.

void chooseSceneToOpen(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseModel(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseFileToImport(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseImage(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseEnvironment(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseAudio(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseCache(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseBank(QObject& owner, const QString& nearPath, const WithPath& then);
void chooseWhereToSaveScene(QObject& owner, const QString& suggestedPath, const WithPath& then);
void chooseWhereToSaveInput(QObject& owner, const QString& suggestedPath, const WithPath& then);
/// With no `extension`, a name for a folder.
void chooseWhereToExport(QObject& owner, const QString& suggestedPath, const QString& extension, const WithPath& then);

}  // namespace covey
