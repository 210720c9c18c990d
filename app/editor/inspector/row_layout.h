#pragma once

#include <QString>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/problem.h"
#include "core/scene/scene.h"
#include "core/schema/fields/field.h"

namespace covey {

enum class RowKind : std::uint8_t {
    Title,    ///< An entity's name.
    Section,  ///< Heads a component, the settings, or an entity's own fields.
    Item,     ///< Heads an item of a list, and may edit one of its fields.
    Group,    ///< Heads some fields of a type.
    Field,
    AddItem,
    AddComponent,
    Ramp,  ///< Draws a term. Its value is the two ends.
};

enum class Keying : std::uint8_t { Never, Possible, Animated, AtKey };

/// One row of the inspector. All of it comes from the type descriptors and the scene.
struct RowSpec {
    RowKind kind = RowKind::Field;
    std::string path;  ///< What it stands for. With `kind` and `label` it tells the row from all others.
    QString label;
    QString help;
    QString detail;  ///< A second line under an item's title.
    int depth = 0;

    // A heading has these.
    std::string foldKey;  ///< What is remembered when it is folded or opened.
    bool isOpen = true;
    bool isRemovable = false;
    const Field* list = nullptr;  ///< For an item that can be moved.
    std::size_t position = 0;
    std::optional<bool> isMuted;
    std::string mutePath;
    std::vector<std::string> foldedPaths;  ///< Of the fields that a folded group hides.

    // A row that edits a value has these. For AddItem, `field` is the list.
    const Field* field = nullptr;
    std::string fieldPath;
    Value value;
    bool isSet = false;  ///< Whether the entity writes it, so that it can be reset.
    std::optional<Interval> slider;
    std::optional<double> numberIfUnset;  ///< What applies in place of a null, and so where a drag starts.

    Keying keying = Keying::Never;
    bool isOverride = false;  ///< Whether it differs from what the entity's template has.
    Value mixed;              ///< True if the selected entities differ in it or, for a vector, that for each part.

    std::optional<Problem> problem;

    bool operator==(const RowSpec&) const = default;
    bool isSameRowAs(const RowSpec& other) const {
        return kind == other.kind && path == other.path && label == other.label;
    }
};

/// Whether the heading with this fold key is open; `byDefault` is for one that the user has not touched.
using IsOpen = std::function<bool(const std::string& foldKey, bool byDefault)>;

/// The rows for an entity or, with an empty id, for the settings. Each problem goes on the row nearest to its field.
std::vector<RowSpec> layOutRows(const Scene& scene, const std::string& entityId, const Problems& problems,
                                const IsOpen& isOpen);

/// The row of the field, or else the heading that it is folded under; null if it belongs to none of these.
RowSpec* nearestRow(std::vector<RowSpec>& rows, const std::string& path);

/// How the id of a state, a counter or a button is shown.
QString nameOfItem(const std::string& id);
/// A label or help text of the type descriptors, in the user's language.
QString translated(std::string_view fieldText);

}  // namespace covey
