#include "app/editor/inspector/inspector_row.h"

#include <algorithm>
#include <array>

#include <QFileInfo>

#include "app/editor/inspector/inspector_model.h"
#include "app/editor/inspector/row_values.h"
#include "app/editor/inspector/typed_text.h"
#include "app/render/qt_types.h"
#include "app/shell/file_chooser.h"
#include "core/edit/new_entities.h"
#include "core/io/export/bake/surface.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

/// A drag this long crosses a slider's whole range.
constexpr double sliderPixels = 200;

Value& partOf(Value& value, const QString& part) {
    Value* at = &value;
    for (const QString& step : part.split('.', Qt::SkipEmptyParts)) at = &at->editItems().at(step.toUInt());
    return *at;
}

/// No name empties the list.
Value withNameToggled(Value names, const std::string& name) {
    if (name.empty()) return Value::Array();
    // One that is chosen takes the place of "any", and the reverse.
    if (name == anyState || names.text() == anyState) return name;
    if (names.isText()) names = Value::Array{names};
    if (std::erase(names.editItems(), Value(name)) == 0) names.editItems().emplace_back(name);
    return names;
}

double stepPerPixel(const RowSpec& row) {
    const double unbounded = row.field->unit == "°" ? 1 : 0.1;
    const double step = row.slider && row.slider->most > row.slider->least
                            ? (row.slider->most - row.slider->least) / sliderPixels
                            : unbounded;
    return row.field->type == FieldType::Integer ? std::max(step, 1.0) : step;
}

}  // namespace

InspectorRow::InspectorRow(InspectorModel& inspector, RowSpec spec)
    : QObject(&inspector), inspector_(&inspector), spec_(std::move(spec)) {}

void InspectorRow::update(RowSpec spec) {
    if (spec == spec_) return;
    spec_ = std::move(spec);
    emit changed();
}

QString InspectorRow::view() const {
    constexpr std::array views{"TitleRow", "SectionRow", "ItemRow", "GroupRow",
                               "FieldRow", "AddRow",     "AddRow",  "RampRow"};
    return QString(views.at(std::size_t(spec_.kind))) + ".qml";
}

QString InspectorRow::editor() const { return spec_.fieldPath.empty() ? QString() : editorFor(*spec_.field) + ".qml"; }

QVariant InspectorRow::shown() const {
    if (spec_.kind == RowKind::Ramp) return QStringList{textOf(spec_.value.items()[0]), textOf(spec_.value.items()[1])};
    return spec_.fieldPath.empty() ? QVariant() : shownValue(spec_, inspector_->scene(), inspector_->assets());
}

QVariantList InspectorRow::options() const { return optionsFor(spec_, inspector_->scene(), inspector_->assets()); }

void InspectorRow::choose(const QString& key) {
    if (spec_.kind == RowKind::AddComponent || spec_.kind == RowKind::AddItem)
        inspector_->add(spec_, key.toStdString());
    else if (listsNames() && spec_.field->type == FieldType::TextList)
        inspector_->set(spec_, withNameToggled(spec_.value, key.toStdString()));
    else
        inspector_->set(spec_, Value(key.toStdString()));
}

void InspectorRow::browse() {
    const QString present = QString::fromStdString(spec_.value.text());
    const std::map<TextKind, decltype(&chooseImage)> choosers{
        {TextKind::Sprite, chooseImage}, {TextKind::Image, chooseImage}, {TextKind::Environment, chooseEnvironment},
        {TextKind::Audio, chooseAudio},  {TextKind::Bank, chooseBank},   {TextKind::Model, chooseModel},
        {TextKind::Cache, chooseCache}};
    choosers.at(spec_.field->textKind)(*this, QFileInfo(present).isAbsolute() ? present : QString(),
                                       [this](const QString& path) { inspector_->chooseFile(spec_, path); });
}

void InspectorRow::type(const QString& part, const QString& text) {
    // A box reports its text as it is taken away. That was typed for a scene or a selection that is gone.
    if (inspector_->isRebuilding()) return;
    const Result<Value> value = valueFromText(*spec_.field, text, !part.isEmpty(), inspector_->frameRate());
    if (value)
        inspector_->set(spec_, withPart(part, *value), part);
    else
        inspector_->refuse(spec_, value.problems().front());
}

void InspectorRow::flip() { inspector_->set(spec_, Value(!spec_.value.flag())); }
void InspectorRow::reset() { inspector_->set(spec_, std::nullopt); }
void InspectorRow::fold() { inspector_->setOpen(spec_.foldKey, !spec_.isOpen); }
void InspectorRow::remove() { inspector_->remove(spec_); }
void InspectorRow::moveBy(int places) { inspector_->move(spec_, spec_.position + std::size_t(places)); }
void InspectorRow::toggleKey() { inspector_->toggleKey(spec_); }
void InspectorRow::toggleMute() { inspector_->toggleMute(spec_); }
void InspectorRow::applyOverride() { inspector_->applyOverride(spec_); }
bool InspectorRow::isAudible() const {
    const FieldPath steps = splitPath(spec_.path);
    return steps.size() > 1 && steps[1] == "sound" &&
           (spec_.kind == RowKind::Section || (spec_.kind == RowKind::Item && steps[2] == "notes"));
}

void InspectorRow::hear() {
    emit inspector_->hearingRequested(splitPath(spec_.path).front(), spec_.kind == RowKind::Item ? spec_.position : 0);
}

void InspectorRow::pick() { emit inspector_->pickRequested(this); }

std::optional<std::size_t> InspectorRow::positionOf(const InspectorRow* other) const {
    const std::string list = spec_.path.substr(0, spec_.path.rfind('.') + 1);
    for (const InspectorRow* row : inspector_->rows()) {
        const RowSpec& item = row->spec();
        if (other && item.list == spec_.list && item.path.starts_with(list) &&
            (other->spec().path + '.').starts_with(item.path + '.'))
            return item.position;
    }
    return std::nullopt;
}

void InspectorRow::moveTo(InspectorRow* other) {
    if (const std::optional<std::size_t> position = positionOf(other)) inspector_->move(spec_, *position);
}

int InspectorRow::addPart(double time) {
    Value value = spec_.value;
    Value::Array& parts = value.editItems();
    auto position = parts.end();
    Value part;
    if (spec_.field->type == FieldType::Points || spec_.field->type == FieldType::Waypoints) {
        // It carries on the way that the last two went.
        const auto points = decoded<std::vector<Vec3>>(value);
        const Vec3 last = points.empty() ? Vec3(0) : points.back();
        part = rounded(last + (points.size() < 2 ? Vec3(5 * points.size(), 0, 0) : last - points[points.size() - 2]));
    } else {
        time = steppedNumber(std::clamp(time, 0.0, 1.0), 0, 0.01);
        position = std::ranges::find_if(parts, [&](const Value& key) { return key.items()[0].number() > time; });
        part = Value::Array{time, spec_.field->type == FieldType::Curve
                                      ? Value(steppedNumber(decoded<Curve>(value).at(float(time)), 0, 0.001))
                                      : encode(decoded<Gradient>(value).at(float(time)))};
    }
    const int index = int(position - parts.begin());
    parts.insert(position, std::move(part));
    inspector_->set(spec_, value);
    return index;
}

void InspectorRow::removePart(int position) {
    Value value = spec_.value;
    Value::Array& parts = value.editItems();
    if (position < 0 || position >= std::ssize(parts)) return;
    parts.erase(parts.begin() + position);
    inspector_->set(spec_, value);
}

void InspectorRow::drag(const QString& part, double pixels) {
    Value whole = asParts(*spec_.field, spec_.value);
    const Value& present = partOf(whole, part);
    // A drag must not quietly unbind a "$name".
    if (present.isText()) return;
    const Interval slider = sliderOrLimits();
    const double unset = part.endsWith(".4") ? 0 : spec_.numberIfUnset.value_or(slider.most);
    const double start = numberBeforeDrag_.value_or(present.isNull() ? unset : present.number());
    numberBeforeDrag_ = start;
    // It stops at the slider's ends, unless a typed value is past them already.
    const double least = start < slider.least ? spec_.field->limits.least : slider.least;
    const double most = start > slider.most ? spec_.field->limits.most : slider.most;
    inspector_->preview(
        spec_, withPart(part, std::clamp(steppedNumber(start, pixels, stepPerPixel(spec_)), least, most)), part);
}

void InspectorRow::slide(const QString& part, double share) {
    const Interval slider = sliderOrLimits();
    const auto numberAt = [&](double at) {
        return steppedNumber(slider.least, std::clamp(at, 0.0, 1.0) * sliderPixels, stepPerPixel(spec_));
    };
    if (!part.isEmpty()) {
        inspector_->preview(spec_, withPart(part, numberAt(share)));
        return;
    }
    const auto range = decoded<Range>(spec_.value);
    const double width = numberBeforeDrag_.value_or(double{range.most} - range.least);
    numberBeforeDrag_ = width;
    const double half = std::min(width / (slider.most - slider.least) / 2, 0.5);
    const double least = numberAt(std::clamp(share, half, 1 - half) - half);
    inspector_->preview(spec_, Value::Array{least, steppedNumber(least + width, 0, stepPerPixel(spec_))});
}

void InspectorRow::dragColor(const QString& part, const QColor& color) {
    inspector_->preview(spec_, withPart(part, encode(fromQt(color))));
}

void InspectorRow::dragKey(int position, double time, double share) {
    Value value = spec_.value;
    Value::Array& keys = value.editItems();
    if (position < 0 || position >= std::ssize(keys)) return;
    const auto timeOf = [&](int key, double outside) {
        return key >= 0 && key < std::ssize(keys) ? keys[key].items()[0].number() : outside;
    };
    Value::Array& key = keys[position].editItems();
    key[0] = std::clamp(steppedNumber(time, 0, 0.01), timeOf(position - 1, 0), timeOf(position + 1, 1));
    const Interval slider = sliderOrLimits();
    if (spec_.field->type == FieldType::Curve)
        key[1] = steppedNumber(slider.least, std::clamp(share, 0.0, 1.0) * sliderPixels, stepPerPixel(spec_));
    inspector_->preview(spec_, value);
}

void InspectorRow::endDrag() {
    numberBeforeDrag_.reset();
    inspector_->endDrag();
}

Value InspectorRow::withPart(const QString& part, Value value) const {
    if (spec_.field->type == FieldType::Range && value.isText()) return value;
    Value whole = asParts(*spec_.field, spec_.value);
    partOf(whole, part) = value;
    if (spec_.field->type == FieldType::Range &&
        (spec_.value.isText() || whole.items()[0].number() > whole.items()[1].number()))
        return value;
    if (spec_.field->type != FieldType::Waypoints) return whole;
    for (Value& point : whole.editItems())
        while (point.items().back().isNull()) point.editItems().pop_back();
    return whole;
}

}  // namespace covey
