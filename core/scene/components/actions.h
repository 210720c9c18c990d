#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include "core/base/color.h"

namespace covey {

struct Table;

/// The components that an action can switch.
enum class Switchable : std::uint8_t { Emitter, Appearance, Behavior, Controller, Obstacle, Light };

/// What the events table calls the things that happen by themselves. No sent event may take one of these names.
inline constexpr std::array<std::string_view, 11> builtInEvents{
    "arrived", "unreachable", "land", "takeOff", "enter", "contact", "push", "spawn", "despawn", "launch", "note"};
/// Those that goals raise. The member hears them, as if it had sent them to itself.
inline constexpr auto goalEvents = std::span(builtInEvents).first<4>();

/// What a member can do as it enters or leaves a state.
namespace act {

struct Send {
    enum class To : std::uint8_t { Self, Other, Radius, Everyone };
    std::string event;
    To to = To::Self;
    float radius = 3;
    static const Table& table();
};

struct Burst {
    std::string emitter;
    int count = 50;
    static const Table& table();
};

struct PlayNote {
    std::string sound;
    int note = 60;
    int velocity = 100;
    float seconds = 1;
    static const Table& table();
};

struct Switch {
    Switchable component = Switchable::Emitter;
    bool on = true;
    std::string entity;
    static const Table& table();
};

struct CounterChange {
    std::string counter;
    float value = 1;
};

struct SetCounter : CounterChange {
    static const Table& table();
};

struct AddToCounter : CounterChange {
    static const Table& table();
};

struct Push {
    std::string target;
    float distance = 1;
    float seconds = 0.3F;
    float spin = 0;
    static const Table& table();
};

struct SetColor {
    Color color = Color::rgb(0xff5a4d);
    static const Table& table();
};

struct RestoreColor {
    static const Table& table();
};

struct Blink {
    float seconds = 1;
    static const Table& table();
};

struct Spawn {
    std::string source;
    static const Table& table();
};

struct Despawn {
    static const Table& table();
};

struct Respawn {
    enum class Place : std::uint8_t { Start, Random };
    float delay = 0;
    Place place = Place::Start;
    static const Table& table();
};

}  // namespace act

using Action =
    std::variant<act::Send, act::Burst, act::PlayNote, act::Switch, act::SetCounter, act::AddToCounter, act::Push,
                 act::SetColor, act::RestoreColor, act::Blink, act::Spawn, act::Despawn, act::Respawn>;

}  // namespace covey
