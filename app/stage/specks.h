#pragma once

#include <QByteArray>

#include "core/base/aabb.h"
#include "core/base/color.h"
#include "core/geometry/view.h"

namespace covey {

/// The members that are too far away for their shape to show. Each is drawn as a tetrahedron of its size.
class Specks {
public:
    /// For the members of one entity.
    struct Rule {
        float depth = 0;  ///< Beyond which they are specks.
        Placement fit;    ///< From the tetrahedron's space to a member's.
    };

    explicit Specks(View view) : view_(std::move(view)) {}

    /// `bounds` are those of its mesh, and `local` takes that to a member's space.
    Rule ruleFor(const Aabb& bounds, const Placement& local, std::size_t members);
    bool isFar(const Rule& rule, Vec3 position) const { return view_.depthOf(position) > rule.depth; }
    void add(const Rule& rule, const Placement& member, const Color& color);

    QByteArray rows;
    bool dependsOnView = false;

private:
    View view_;
};

}  // namespace covey
