#include "core/sim/flock.h"

#include <algorithm>
#include <iterator>
#include <limits>

namespace covey {
namespace {

constexpr std::uint32_t noSlot = std::numeric_limits<std::uint32_t>::max();

}  // namespace

void Flock::setControl(Control next) {
    for (const std::string& button : next.buttons)
        if (std::ranges::find(control.buttons, button) == control.buttons.end()) pressed.push_back(button);
    control = std::move(next);
}

SlotFinder::SlotFinder(const Flock& flock) {
    if (flock.count() == 0) return;
    const auto [lowest, highest] = std::ranges::minmax(flock.index);
    lowest_ = lowest;
    slots_.assign(std::size_t{highest - lowest} + 1, noSlot);
    for (std::uint32_t slot = 0; slot < flock.count(); ++slot) slots_[flock.index[slot] - lowest] = slot;
}

std::optional<std::size_t> SlotFinder::find(std::uint32_t index) const {
    if (index < lowest_ || index - lowest_ >= slots_.size() || slots_[index - lowest_] == noSlot) return std::nullopt;
    return slots_[index - lowest_];
}

std::vector<std::uint32_t> SlotFinder::inOrder() const {
    std::vector<std::uint32_t> slots;
    std::ranges::remove_copy(slots_, std::back_inserter(slots), noSlot);
    return slots;
}

}  // namespace covey
