#include "app/playback/gamepads.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace covey {
namespace {

bool startGamepads() {
    // The window and the signals are Qt's, so SDL never knows that it has the focus.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Gamepad stateOf(SDL_GameController* pad) {
    const auto axis = [&](SDL_GameControllerAxis which) {
        return float(SDL_GameControllerGetAxis(pad, which)) / SDL_JOYSTICK_AXIS_MAX;
    };
    const auto button = [&](SDL_GameControllerButton which) { return float(SDL_GameControllerGetButton(pad, which)); };
    Gamepad state{{axis(SDL_CONTROLLER_AXIS_LEFTX) + button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                       button(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                   button(SDL_CONTROLLER_BUTTON_DPAD_UP) - button(SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                       axis(SDL_CONTROLLER_AXIS_LEFTY)},
                  axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT)};
    for (unsigned bit = 0;
         const SDL_GameControllerButton which :
         {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_Y,
          SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER})
        state.buttons |= std::uint32_t(button(which)) << bit++;
    return state;
}

}  // namespace

Gamepads::Gamepads() : isStarted_(startGamepads()) {}

Gamepads::~Gamepads() {
    opened_.clear();
    if (isStarted_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::vector<Gamepad> Gamepads::poll() {
    if (!isStarted_) return {};
    SDL_GameControllerUpdate();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    for (int device = 0; device < SDL_NumJoysticks(); ++device)
        if (const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
            SDL_IsGameController(device) && !opened_.contains(id))
            if (SDL_GameController* pad = SDL_GameControllerOpen(device))
                opened_[id] = std::shared_ptr<SDL_GameController>(pad, SDL_GameControllerClose);
    const auto padOf = [](const auto& entry) { return static_cast<SDL_GameController*>(entry.second.get()); };
    std::erase_if(opened_, [&](const auto& entry) { return SDL_GameControllerGetAttached(padOf(entry)) == SDL_FALSE; });
    std::vector<Gamepad> states;
    states.reserve(opened_.size());
    for (const auto& entry : opened_) states.push_back(stateOf(padOf(entry)));
    return states;
}

}  // namespace covey
