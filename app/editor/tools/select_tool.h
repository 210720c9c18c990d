#pragma once

#include <memory>

#include "app/editor/tools/tool.h"
#include "core/edit/emitter_handles.h"

namespace covey {

/// Selects what is clicked, and moves what is dragged: an entity, or a point of the selected path.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void release() override { finish(); }
    void finish() override;

private:
    struct Grab {
        std::string entity;
        Vec3 point{0};                               ///< What was under the pointer.
        Vec2 pixel{0};                               ///< Where the pointer last was.
        std::optional<std::size_t> handle;           ///< Which point of its path.
        Placement space;                             ///< Of that path.
        Vec3 offset{0};                              ///< How far it has been moved.
        std::shared_ptr<const ResolvedScene> scene;  ///< As it was before.
    };

    std::optional<Grab> handleUnder(const Pointer& pointer) const;
    std::optional<FieldHandle> fieldHandleUnder(const Pointer& pointer) const;
    void dragFieldHandle(const Pointer& pointer, const FieldHandle& handle);

    std::optional<Grab> grab_;
    std::optional<FieldHandle> fieldHandle_;
};

}  // namespace covey
