#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include "app/editor/viewport/tools/tool.h"

namespace covey {

/// A length that is dragged and typed as a field is.
class LengthSetting : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The tool settings own them.")
    Q_PROPERTY(double meters MEMBER meters NOTIFY changed)

public:
    LengthSetting(double start, double least) : meters(start), least_(least) {}

    Q_INVOKABLE void type(const QString& text);
    Q_INVOKABLE void drag(double pixels);
    Q_INVOKABLE void endDrag() { beforeDrag_.reset(); }

    double meters;

signals:
    void changed();
    void refused(const covey::Problem& problem);

private:
    void set(double length);

    double least_;
    std::optional<double> beforeDrag_;
};

/// The ToolOptions, as the tool bar shows them.
class ToolSettings : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it.")
    /// As Footing numbers them. Tools that use floors have one of their own, which starts on surfaces.
    Q_PROPERTY(int footing READ footing WRITE setFooting NOTIFY footingChanged)
    Q_PROPERTY(bool snaps MEMBER snaps_ NOTIFY changed)
    Q_PROPERTY(bool local MEMBER isLocal_ NOTIFY changed)
    Q_PROPERTY(bool erases MEMBER erases_ NOTIFY changed)
    Q_PROPERTY(bool lassos MEMBER lassos_ NOTIFY changed)
    Q_PROPERTY(covey::LengthSetting* height READ height CONSTANT)
    Q_PROPERTY(covey::LengthSetting* depth READ depth CONSTANT)
    Q_PROPERTY(covey::LengthSetting* brushRadius READ brushRadius CONSTANT)

public:
    ToolSettings();

    ToolOptions options() const {
        return {Footing(footing()), float(height_.meters), snaps_, isLocal_, float(brushRadius_.meters), erases_,
                usesFloors_,        float(depth_.meters),  lassos_};
    }
    int footing() const { return usesFloors_ ? floorFooting_ : footing_; }
    void setFooting(int footing);
    void setUsesFloors(bool usesFloors);
    LengthSetting* height() { return &height_; }
    LengthSetting* depth() { return &depth_; }
    LengthSetting* brushRadius() { return &brushRadius_; }

signals:
    void changed();
    void footingChanged();
    void refused(const covey::Problem& problem);

private:
    int footing_ = int(Footing::Height);
    int floorFooting_ = int(Footing::Surfaces);
    bool usesFloors_ = false;
    bool snaps_ = false;
    bool isLocal_ = false;
    bool erases_ = false;
    bool lassos_ = false;
    LengthSetting height_{6, -1e6};
    LengthSetting depth_{30, 0.1};
    LengthSetting brushRadius_{3, 0.1};
};

}  // namespace covey
