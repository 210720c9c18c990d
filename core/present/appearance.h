#pragma once

#include <span>

#include "core/geometry/model_fit.h"
#include "core/sim/frame.h"

namespace covey {

/// Whether an entity has a shape or a model. An agent that has no appearance gets the default one.
bool isDrawn(const ResolvedEntity& entity);
/// The radius of its shape, before its transform stretches it.
float shapeRadius(const ResolvedEntity& entity);
/// From the space of its built-in shape to its own.
AffineTransform fitOfShape(const ResolvedEntity& entity);

/// Whether a member blinks, and is out of sight just now.
bool isBlinkedOut(const MemberView& members, std::size_t slot);

/// Which members show the appearance of an entity that has them or rides on them, and in what color.
class MemberAppearance {
public:
    MemberAppearance(EntityIndex entity, const MemberView& members);

    bool isHidden(std::size_t slot) const { return members_.isHidden(slot); }
    bool isShown(std::size_t slot) const;
    Color color(std::size_t slot, const Color& usual) const {
        return isOwn_ ? members_.color(slot).value_or(usual) : usual;
    }

private:
    MemberView members_;

    std::span<const bool> isOn_;
    bool isOwn_;
};

}  // namespace covey
