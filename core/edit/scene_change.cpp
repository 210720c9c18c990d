#include "core/edit/scene_change.h"

#include <algorithm>
#include <utility>

namespace covey {

SceneChange::SceneChange(const Scene& before, const Scene& after)
    : settings_(before.settings), unknownKeys_(before.unknownKeys) {
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before.entities, after.entities);
    const auto [oldLast, newLast] = std::mismatch(before.entities.rbegin(), std::make_reverse_iterator(oldFirst),
                                                  after.entities.rbegin(), std::make_reverse_iterator(newFirst));
    first_ = std::size_t(newFirst - after.entities.begin());
    present_ = std::size_t(newLast.base() - newFirst);
    absent_.assign(oldFirst, oldLast.base());
}

void SceneChange::swapWith(Scene& scene) {
    std::swap(settings_, scene.settings);
    std::swap(unknownKeys_, scene.unknownKeys);
    const auto first = scene.entities.begin() + std::ptrdiff_t(first_);
    const auto last = first + std::ptrdiff_t(present_);
    std::vector<Entity> removed(first, last);
    scene.entities.insert(scene.entities.erase(first, last), absent_.begin(), absent_.end());
    present_ = absent_.size();
    absent_ = std::move(removed);
}

}  // namespace covey
