#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <memory>

namespace covey {

class ManualWindow;

/// The manual, which is built into the program so that it opens wherever that runs.
class Manual : public QObject {
    Q_OBJECT
    QML_ELEMENT

public:
    Manual();
    ~Manual() override;

    /// `page` is a file of docs, perhaps with a heading, as in "editor.md#keys".
    Q_INVOKABLE void open(const QString& page);
    /// In the system's file manager: the folder of the Blender add-on and the shaders.
    Q_INVOKABLE static void showAddOn();

private:
    std::unique_ptr<ManualWindow> window_;
};

}  // namespace covey
