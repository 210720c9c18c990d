#include "core/sim/world/flock.h"

namespace covey {

AffineTransform Flock::poseIn(const Members& members, std::size_t slot) const {
    const Vec3 position = members[Members::Position][slot];
    const Vec3 up = members[Members::Up][slot];
    if (const auto column = plan->columns.facing; column && members[*column][slot].front) {
        const Vec3 front = *members[*column][slot].front;
        // In a steep descent its up vector lies near the level, and a bird that rears up by that would be on its back.
        const float steepness = plan->flies ? members[Members::Heading].y[slot] : 0;
        const Vec3 upright = up + worldUp * (4 * steepness * steepness);
        return AffineTransform::facing(position, front, unitOr(across(upright, front), anyPerpendicular(front)));
    }
    return AffineTransform::facing(position, members[Members::Heading][slot], up);
}

void Flock::forgetMembers() {
    if (std::exchange(isUnread, true)) return;
    now.resize(0);
    before.resize(0);
    index.clear();
    jumped.clear();
    layered.reset();
}

void Flock::setControl(const Control& control) {
    move = control.move;
    pointer = control.pointer;
    for (const std::string& button : control.buttons)
        if (std::ranges::count(held, keyOf(button)) == 0) pressed.push_back(keyOf(button));
    held.resize(control.buttons.size());
    std::ranges::transform(control.buttons, held.begin(), keyOf);
}

}  // namespace covey
