#include "app/editor/inspector/typed_text.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <cmath>

#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

Problem refusal(const char* message, const QString& text) {
    return {"", QCoreApplication::translate("TypedText", message).arg(text).toStdString()};
}

Value wordsFromText(const Field& field, const QString& trimmed) {
    Value::Array words;
    // The name of a model's part may have spaces in it.
    const QRegularExpression between(namesPartOfFile(field.textKind) ? "\\s*,\\s*" : "[\\s,]+");
    for (QString word : trimmed.split(between, Qt::SkipEmptyParts))
        words.emplace_back((field.textKind == TextKind::Id ? word.remove('#') : word).toStdString());
    return words;
}

}  // namespace

Result<double> numberFromText(const QString& text, const QString& unit) {
    QString digits = text.trimmed();
    if (digits.endsWith(unit)) digits = digits.chopped(unit.size()).trimmed();
    digits.replace(QChar(u'−'), '-');
    if (QRegularExpression("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$").match(digits).hasMatch())
        return refusal(
            QT_TRANSLATE_NOOP("TypedText",
                              "the comma in %1 could mark thousands or decimals; leave it out, or use a point"),
            digits);
    bool isNumber = false;
    const double number = digits.replace(',', '.').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        return refusal(QT_TRANSLATE_NOOP("TypedText", "expected a number, but found “%1”"), text);
    return number;
}

Result<Value> valueFromText(const Field& field, const QString& text, bool isPart, double frameRate) {
    const QString trimmed = text.trimmed();
    if (field.type == FieldType::Text) return Value(trimmed.toStdString());
    if (field.type == FieldType::Color || field.type == FieldType::Gradient ||
        (field.type == FieldType::Keyframes && trimmed.startsWith('#')))
        return Value((trimmed.startsWith('#') ? trimmed : '#' + trimmed).toStdString());
    if (field.type == FieldType::TextList) return wordsFromText(field, trimmed);
    if (field.type == FieldType::Integers) {
        Value::Array numbers;
        for (const QString& word : trimmed.split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts)) {
            const Result<double> number = numberFromText(word);
            if (!number) return number.problems();
            numbers.emplace_back(*number);
        }
        return Value(numbers);
    }
    if ((!isPart || field.type == FieldType::Range) && trimmed.startsWith('$')) return Value(trimmed.toStdString());
    if (trimmed.isEmpty() && (field.defaultValue.isNull() || field.type == FieldType::Waypoints)) return Value();
    const bool isFrames = frameRate > 0 && field.unit == "s" && trimmed.endsWith('f');
    const Result<double> number = numberFromText(trimmed, isFrames ? "f" : QString::fromUtf8(field.unit));
    if (!number) return number.problems();
    return Value(isFrames ? std::round(*number / frameRate * 1e5) / 1e5 : *number);
}

QString textOf(const Value& value) {
    if (value.isNumber()) return QString::fromStdString(writeNumber(value.number()));
    QStringList words;
    for (const Value& item : value.items()) words << textOf(item);
    return value.isArray() ? words.join(", ") : QString::fromStdString(value.text());
}

double steppedNumber(double start, double pixels, double stepPerPixel) {
    const int decimals = std::max(0, int(std::ceil(-std::log10(stepPerPixel) - 1e-9)));
    return QString::number(start + pixels * stepPerPixel, 'f', decimals).toDouble();
}

}  // namespace covey
