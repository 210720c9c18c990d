#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>
#include "core/base/math/curve.h"

namespace covey {

struct TypeDescriptor;

/// A recording of the user's, and the keys that play it.
struct Sample {
    std::string file;
    Range keys{0, 127};
    int root = 60;
    bool loop = false;
    float loopStart = 0;
    std::optional<float> loopEnd;
    float release = 0.315F;

    static const TypeDescriptor& descriptor();
};

/// When a sound plays which note.
namespace cue {

struct Struck {
    int note = 60;
    Range variation;
    float seconds = 1;
    float rest = 0;
};

struct OnEvent : Struck {
    std::string event;
    Range velocity{100, 100};
    static const TypeDescriptor& descriptor();
};

struct OnContact : Struck {
    OnContact() : Struck{60, {-1, 2}, 1, 0.5F} {}
    std::string material;
    Range impulse{0.2F, 25};
    Range velocity{40, 127};
    static const TypeDescriptor& descriptor();
};

struct Held {
    enum class While : std::uint8_t { Always, InState, Pulled };
    int note = 60;
    int velocity = 100;
    While during = While::Always;
    std::string state;
    static const TypeDescriptor& descriptor();
};

}  // namespace cue

using Cue = std::variant<cue::OnEvent, cue::OnContact, cue::Held>;

/// Lets something about a member change its notes as they sound.
struct Modulator {
    enum class Source : std::uint8_t { Speed, Distance, Stretch, Value, FlockSpeed, FlockDensity };
    enum class Drives : std::uint8_t { Bend, Expression };

    Source source = Source::Speed;
    std::string target;
    std::string flock;
    std::string name;
    Range range{0, 10};
    Drives drives = Drives::Bend;
    Curve curve{{{0, 0}, {1, 1}}};

    static const TypeDescriptor& descriptor();
};

struct Sound {
    enum class Instrument : std::uint8_t { Preset, Samples };

    Instrument instrument = Instrument::Preset;
    std::string bank;
    std::string preset = "Marimba";
    std::vector<Sample> samples;
    float volume = 1;
    std::vector<Cue> notes;
    std::vector<Modulator> modulators;
    int bendRange = 12;
    Range distance{5, 40};

    static const TypeDescriptor& descriptor();
};

struct Music {
    std::string file;
    float volume = 1;
    bool loop = true;
    float fadeIn = 0;
    float fadeOut = 0.2F;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
