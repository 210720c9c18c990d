#include "app/editor/viewport/tools/pin_tool.h"

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/handles/guides.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"

namespace covey {

std::optional<PinTool::Vertex> PinTool::vertexUnder(const Pointer& pointer) const {
    const std::optional<EntityIndex> entity = pointer.list->scene().find(selection().get().entity);
    const ClothSurface* surface = entity ? pointer.list->clothOf(*entity) : nullptr;
    if (!entity || !surface) return std::nullopt;
    Vertex best{pointer.list->entity(*entity)->cloth.value_or(Cloth{})};
    constexpr float furthest = 4 * pickPixels;
    float least = furthest;
    for (std::size_t number = 0; number < surface->positions.size(); ++number) {
        const Vec3 position = surface->positions[number];
        const float miss = glm::distance(pointer.view.project(position).value_or(Vec2(-1e6F)), pointer.pixel);
        if (miss >= least) continue;
        least = miss;
        best.number = number;
        best.position = position;
    }
    return least < furthest ? std::optional(best) : std::nullopt;
}

void PinTool::click(const Pointer& pointer) {
    std::optional<Vertex> vertex = vertexUnder(pointer);
    if (!vertex) return;
    Cloth& cloth = vertex->cloth;
    const std::string path = selection().get().entity + ".cloth.";
    const auto isPinned = [&] { return std::ranges::binary_search(cloth.pinnedVertices(), vertex->number); };
    const bool wasPinned = isPinned();
    std::erase_if(cloth.pinPoints, [&](Vec3 point) { return cloth.vertexNearest(point) == vertex->number; });
    Result<Scene> scene = document().scene();
    if (!wasPinned) {
        cloth.pinPoints.push_back(cloth.restPlaceOf(vertex->number) + 0.F);
    } else if (isPinned()) {
        // One of an edge or of the corners: the others become points.
        std::vector<Vec3> others;
        for (const std::size_t number : cloth.pinnedVertices())
            if (number != vertex->number) others.push_back(cloth.restPlaceOf(number) + 0.F);
        cloth.pinPoints = others;
        scene = withField(*scene, path + "pin", Value("none"));
    }
    note(document().apply(wasPinned ? tr("Free Vertex") : tr("Pin Vertex"),
                          scene ? withField(*scene, path + "pinPoints", encode(cloth.pinPoints)) : scene));
}

void PinTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (const std::optional<Vertex> vertex = pointer ? vertexUnder(*pointer) : std::nullopt)
        drawRing(pointer->view, vertex->position, 7, debugLines.pen(LineStyle::Selected, 2));
}

}  // namespace covey
