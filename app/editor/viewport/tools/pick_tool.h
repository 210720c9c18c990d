#pragma once

#include <functional>

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/viewport/tools/tool.h"
#include "core/edit/handles/guides.h"

namespace covey {

/// The eyedropper: gives the id of the entity that is clicked, and leaves the selection as it is.
class PickTool : public Tool {
public:
    using Take = std::function<void(const QString& id)>;

    PickTool(Document& document, SelectionModel& selection, Take take)
        : Tool(document, selection), take_(std::move(take)) {}

    QString hint() const override { return tr("Click an entity, in the viewport or the outliner. Esc cancels."); }
    void click(const Pointer& pointer) override {
        if (const std::optional<Pick> picked = pointer.picked())
            give(QString::fromUtf8(pointer.list->entity(picked->entity).ownerId()));
    }
    void give(const QString& id) {
        conclude();
        take_(id);
    }
    void draw(const Pointer* pointer, DebugLines& debugLines) const override {
        if (const std::optional<Pick> picked = pointer ? pointer->picked() : std::nullopt)
            drawRing(pointer->view, picked->point, 14, debugLines.pen(LineStyle::Trigger, 2));
    }

private:
    Take take_;
};

}  // namespace covey
