#pragma once

#include <QtQml/qqmlregistration.h>

#include <QColor>
#include <QObject>
#include <QVariant>

#include "app/editor/inspector/row_layout.h"

namespace covey {

class InspectorModel;

/// A row of the inspector, as QML shows and edits it.
/// A `part` names a place inside the value, such as "1" or "2.0"; empty is the whole.
class InspectorRow : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The inspector owns them.")
    /// The QML file that shows it.
    Q_PROPERTY(QString view READ view CONSTANT)
    /// The QML file that edits its value; empty if it has none.
    Q_PROPERTY(QString editor READ editor CONSTANT)
    Q_PROPERTY(QString path READ path CONSTANT)
    Q_PROPERTY(QString label READ label CONSTANT)
    Q_PROPERTY(QString unit READ unit CONSTANT)
    /// What it means while it is empty.
    Q_PROPERTY(QString placeholder READ placeholder CONSTANT)
    Q_PROPERTY(int depth READ depth CONSTANT)
    Q_PROPERTY(bool removable READ isRemovable CONSTANT)
    Q_PROPERTY(bool foldable READ isFoldable CONSTANT)
    /// Whether it adds to a list with one kind of item, so that there is nothing to choose.
    Q_PROPERTY(bool addsAtOnce READ addsAtOnce CONSTANT)
    Q_PROPERTY(QString help READ help NOTIFY changed)
    Q_PROPERTY(QString detail READ detail NOTIFY changed)
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(bool movable READ isMovable NOTIFY changed)
    Q_PROPERTY(bool canMute READ canMute CONSTANT)
    Q_PROPERTY(bool muted READ isMuted NOTIFY changed)
    /// As Keying numbers them.
    Q_PROPERTY(int keying READ keying NOTIFY changed)
    Q_PROPERTY(bool overrides READ isOverride NOTIFY changed)
    Q_PROPERTY(bool mixed READ isMixed NOTIFY changed)
    /// Whether it names entities, so that the eyedropper can fill it in.
    Q_PROPERTY(bool pickable READ isPickable CONSTANT)
    Q_PROPERTY(bool listsNames READ listsNames CONSTANT)
    /// Whether it heads a sound or one of its notes.
    Q_PROPERTY(bool audible READ isAudible CONSTANT)
    Q_PROPERTY(bool resettable READ isResettable NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(bool refused READ isRefused NOTIFY changed)
    /// The value in plain terms. Each number or color in it is a map of its `text`, and its `share` of the slider or
    /// its `color`; a range is always two. A choice or reference is a map of its `key` and `text`.
    Q_PROPERTY(QVariant shown READ shown NOTIFY changed)

public:
    InspectorRow(InspectorModel& inspector, RowSpec spec);

    const RowSpec& spec() const { return spec_; }
    void update(RowSpec spec);

    QString view() const;
    QString editor() const;
    QString path() const { return QString::fromStdString(spec_.path); }
    QString label() const { return spec_.label; }
    QString unit() const { return spec_.field ? QString::fromUtf8(spec_.field->unit) : QString(); }
    QString placeholder() const { return spec_.field ? translated(spec_.field->noneLabel) : QString(); }
    int depth() const { return spec_.depth; }
    bool isRemovable() const { return spec_.isRemovable; }
    bool isFoldable() const { return !spec_.foldKey.empty(); }
    bool addsAtOnce() const { return spec_.kind == RowKind::AddItem && !spec_.field->hasKinds(); }
    QString help() const { return spec_.help; }
    QString detail() const { return spec_.detail; }
    bool isOpen() const { return spec_.isOpen; }
    bool isMovable() const { return spec_.list != nullptr; }
    bool canMute() const { return spec_.isMuted.has_value(); }
    bool isMuted() const { return spec_.isMuted.value_or(false); }
    int keying() const { return int(spec_.keying); }
    bool isOverride() const { return spec_.isOverride; }
    bool isMixed() const { return spec_.mixed.flag(); }
    bool isPickable() const {
        return !spec_.fieldPath.empty() && isReference(spec_.field->textKind) && !namesItem(spec_.field->textKind);
    }
    /// Whether it is a list of entities, states or a model's parts, which a menu adds to and takes from.
    bool listsNames() const {
        if (spec_.fieldPath.empty()) return false;
        const TextKind kind = spec_.field->textKind;
        return spec_.field->type == FieldType::TextList ? isReference(kind) || namesPartOfFile(kind)
                                                        : kind == TextKind::Event;
    }
    bool isAudible() const;
    bool isResettable() const { return spec_.isSet; }
    QString problem() const { return spec_.problem ? QString::fromStdString(spec_.problem->message) : QString(); }
    bool isRefused() const { return spec_.problem && spec_.problem->severity == Severity::Error; }
    QVariant shown() const;

    /// What can be chosen or added: maps of a `key`, a `label` and perhaps a `help`.
    Q_INVOKABLE QVariantList options() const;
    Q_INVOKABLE void choose(const QString& key);
    /// Asks for the file that it names.
    Q_INVOKABLE void browse();
    Q_INVOKABLE void type(const QString& part, const QString& text);
    Q_INVOKABLE void flip();
    Q_INVOKABLE void reset();
    Q_INVOKABLE void fold();
    Q_INVOKABLE void remove();
    Q_INVOKABLE void moveBy(int places);
    /// Whether the other row is an item of the same list, or lies inside one.
    Q_INVOKABLE bool canMoveTo(covey::InspectorRow* other) const { return positionOf(other).has_value(); }
    Q_INVOKABLE void moveTo(covey::InspectorRow* other);
    Q_INVOKABLE void toggleKey();
    Q_INVOKABLE void toggleMute();
    Q_INVOKABLE void applyOverride();
    Q_INVOKABLE void pick();
    Q_INVOKABLE void hear();
    /// Adds a point after the last, or a key at `time` that leaves the curve as it is. Returns its position.
    Q_INVOKABLE int addPart(double time = 0);
    Q_INVOKABLE void removePart(int position);

    // Drags are previews, and `endDrag` makes them one undo step.
    Q_INVOKABLE void drag(const QString& part, double pixels);
    /// Puts an end of a range at this share of its slider or, with no part, its middle.
    Q_INVOKABLE void slide(const QString& part, double share);
    Q_INVOKABLE void dragColor(const QString& part, const QColor& color);
    /// A key stays between its neighbors. `share` is a curve's value on its slider; a gradient ignores it.
    Q_INVOKABLE void dragKey(int position, double time, double share);
    Q_INVOKABLE void endDrag();

signals:
    void changed();

private:
    /// The whole value, with `value` at `part`. An end of a range pushes the other ahead of it.
    Value withPart(const QString& part, Value value) const;
    std::optional<std::size_t> positionOf(const InspectorRow* other) const;
    Interval sliderOrLimits() const { return spec_.slider.value_or(spec_.field->limits); }

    InspectorModel* inspector_;
    RowSpec spec_;
    std::optional<double> numberBeforeDrag_;
};

}  // namespace covey
