#include "core/sim/profile.h"

#include <algorithm>
#include <utility>

namespace covey {

void Profile::add(const Profile& other) {
    ticks += other.ticks;
    std::ranges::transform(bySystem, other.bySystem, bySystem.begin(), std::plus());
    byEntity.resize(std::max(byEntity.size(), other.byEntity.size()));
    std::ranges::transform(other.byEntity, byEntity, byEntity.begin(), std::plus());
}

void Stopwatch::charge(System system, std::optional<std::size_t> entity) {
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
    profile_->bySystem.at(std::size_t(system)) += seconds;
    if (!entity) return;
    if (*entity >= profile_->byEntity.size()) profile_->byEntity.resize(*entity + 1);
    profile_->byEntity[*entity] += seconds;
}

}  // namespace covey
