#include "core/api/readings.h"

#include <fmt/format.h>

#include "core/api/call_error.h"

namespace covey {

void Readings::forget() {
    list_.reset();
    queries_.reset();
}

const DrawList& Readings::drawList(const Frame& frame) {
    if (list_ && blend_ == frame.blend()) return *list_;
    DrawList& list = list_.emplace(presenter_.present(frame, false));
    blend_ = frame.blend();
    std::erase_if(list.sets, [](const InstanceSet& set) { return !set.model && set.shape == Shape::None; });
    for (InstanceSet& set : list.sets) std::erase_if(set.instances, [](const Instance& one) { return !one.isVisible; });
    return list;
}

Queries& Readings::queries(const World& world) {
    if (!queries_) queries_ = std::make_unique<Queries>(world);
    return *queries_;
}

std::uint32_t Readings::numberOf(const std::shared_ptr<const PosedMesh>& mesh) {
    const auto [entry, isNew] = numbers_.try_emplace(mesh, std::uint32_t(meshes_.size() + 1));
    if (isNew) meshes_.emplace_back(mesh);
    return entry->second;
}

std::shared_ptr<const PosedMesh> Readings::mesh(std::uint32_t number) const {
    std::shared_ptr<const PosedMesh> found =
        number >= 1 && number <= meshes_.size() ? meshes_[number - 1].lock() : nullptr;
    if (!found) throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format("mesh: no draw has the mesh {}", number));
    return found;
}

}  // namespace covey
