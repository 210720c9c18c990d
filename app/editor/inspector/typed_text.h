#pragma once

#include <QString>

#include "core/base/problem.h"
#include "core/schema/fields/field.h"

namespace covey {

// Between values and the text in the inspector's boxes.

/// Takes a point or a comma before the decimals, and the unit after them. "1,000" could be either, and is refused.
Result<double> numberFromText(const QString& text, const QString& unit = {});

/// What the text means for a field or, if `isPart`, for a single number or color inside it.
/// With a `frameRate`, a time may be typed in frames, as "120f".
Result<Value> valueFromText(const Field& field, const QString& text, bool isPart, double frameRate = 0);

/// A number, a text, or a list of texts with commas between.
QString textOf(const Value& value);

/// `start`, dragged by `pixels`, and rounded so that it has no digits that a pixel could not set.
double steppedNumber(double start, double pixels, double stepPerPixel);

}  // namespace covey
