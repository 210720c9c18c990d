#pragma once

#include <QByteArray>

#include "core/base/color.h"
#include "core/base/math/aabb.h"
#include "core/geometry/view.h"

namespace covey {

/// The members that are too far away for their shape to show. Each is drawn as a tetrahedron of its size.
class FarLod {
public:
    /// For the members of one entity.
    struct Rule {
        float depth = 0;      ///< Beyond which they are drawn as tetrahedra.
        AffineTransform fit;  ///< From the tetrahedron's space to a member's.
    };

    explicit FarLod(View view) : view_(std::move(view)) {}

    /// `bounds` are those of its mesh, and `local` takes that to a member's space.
    Rule ruleFor(const Aabb& bounds, const AffineTransform& local, std::size_t members);
    bool isFar(const Rule& rule, Vec3 position) const { return view_.depthOf(position) > rule.depth; }
    void add(const Rule& rule, const AffineTransform& member, const Color& color);

    QByteArray rows;
    bool dependsOnView = false;

private:
    View view_;
};

}  // namespace covey
