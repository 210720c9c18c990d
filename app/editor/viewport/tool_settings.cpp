#include "app/editor/viewport/tool_settings.h"

#include <utility>

#include "app/editor/inspector/typed_text.h"

namespace covey {

void LengthSetting::set(double length) {
    meters = std::clamp(length, least_, 1e6);
    emit changed();
}

void LengthSetting::type(const QString& text) {
    const Result<double> length = numberFromText(text, "m");
    if (length)
        set(*length);
    else
        emit refused(length.problems().front());
}

void LengthSetting::drag(double pixels) {
    beforeDrag_ = beforeDrag_.value_or(meters);
    set(steppedNumber(*beforeDrag_, pixels, 0.1));
}

ToolSettings::ToolSettings() {
    for (const LengthSetting* length : {&height_, &depth_, &brushRadius_}) {
        connect(length, &LengthSetting::changed, this, &ToolSettings::changed);
        connect(length, &LengthSetting::refused, this, &ToolSettings::refused);
    }
}

void ToolSettings::setFooting(int footing) {
    (usesFloors_ ? floorFooting_ : footing_) = footing;
    emit footingChanged();
    emit changed();
}

void ToolSettings::setUsesFloors(bool usesFloors) {
    if (std::exchange(usesFloors_, usesFloors) != usesFloors) emit footingChanged();
}

}  // namespace covey
