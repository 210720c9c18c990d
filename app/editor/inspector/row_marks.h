#pragma once

#include "app/editor/inspector/row_layout.h"
#include "core/edit/selection.h"

namespace covey {

// What rows that were laid out for one entity get from the time, its template and the rest of the selection.

/// A field that has keys shows its value at this time.
void markKeys(std::vector<RowSpec>& rows, const Scene& scene, const std::string& id, double time);
void markOverrides(std::vector<RowSpec>& rows, const Scene& scene, const std::string& id);
/// Keeps the rows that all of the selection have, and marks those in which they differ.
void shareRows(std::vector<RowSpec>& rows, const Scene& scene, const Selection& selection);

}  // namespace covey
