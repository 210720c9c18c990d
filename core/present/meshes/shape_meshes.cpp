#include "core/present/meshes/shape_meshes.h"

#include <array>
#include <mutex>

namespace covey {
namespace {

PosedMesh makeShape(Shape shape, Detail detail) {
    switch (shape) {
        case Shape::Dart: return makeDart(detail);
        case Shape::Bird: return makeBird(detail);
        case Shape::Bat: return makeBat(detail);
        case Shape::Butterfly: return makeButterfly(detail);
        case Shape::Fish: return makeFish(detail);
        case Shape::Shark: return makeShark(detail);
        case Shape::Deer: return makeDeer(detail);
        case Shape::Walker: return makePerson(detail);
        case Shape::Sphere: return makeSphere(detail);
        case Shape::Box: return makeBox(detail);
        case Shape::Cylinder: return makeCylinder(detail);
        case Shape::None: break;
    }
    return {};
}

}  // namespace

const std::shared_ptr<const PosedMesh>& shapeMesh(Shape shape, Detail detail) {
    struct Entry {
        std::once_flag made;
        std::shared_ptr<const PosedMesh> mesh;
    };
    static std::array<std::array<Entry, std::size_t(Detail::Far) + 1>, std::size_t(Shape::None) + 1> entries;
    Entry& entry = entries.at(std::size_t(shape)).at(std::size_t(detail));
    std::call_once(entry.made, [&] { entry.mesh = std::make_shared<PosedMesh>(makeShape(shape, detail)); });
    return entry.mesh;
}

}  // namespace covey
