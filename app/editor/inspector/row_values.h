#pragma once

#include <QVariant>

#include "app/editor/inspector/row_layout.h"
#include "core/assets/asset_store.h"

namespace covey {

/// The name of the QML file in qml/editor/fields that edits this type of field.
QString editorFor(const Field& field);

/// The value with all its parts spelled out: a range that is one number becomes two, and a waypoint without a radius
/// gets a null.
Value asParts(const Field& field, const Value& value);

/// See InspectorRow::shown.
QVariant shownValue(const RowSpec& row, const Scene& scene, AssetStore& assets);

/// See InspectorRow::options.
QVariantList optionsFor(const RowSpec& row, const Scene& scene, AssetStore& assets);

}  // namespace covey
