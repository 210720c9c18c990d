#pragma once

#include "core/base/color.h"
#include "core/io/import/emitters/emitter_file.h"

namespace covey {

inline constexpr double pointsPerMeter = 100;

/// An emitter as an importer fills it in: flat, in the XY plane, and valid whatever it is given.
class EmitterDraft {
public:
    EmitterDraft();

    /// A number that the field does not take is brought within its limits, with a warning.
    void set(std::string_view key, Value value);
    void setRange(std::string_view key, double middle, double eitherWay);
    /// `degrees` are anticlockwise from +X.
    void setDirection(double degrees);
    void setBox(double width, double height);
    /// Particles that would have less than no life are never born, which leaves this share of the births.
    double setLifetime(double middle, double eitherWay);
    /// Without an image it takes the built-in sprite that the name suggests. Returns the image's size, if there is one.
    std::optional<Vec2> setSprite(const std::string& name, const Result<FoundTexture>& texture);

    void warn(std::string_view key, std::string message);
    /// The number that the file gives for a key; an error if that is something else.
    double numberOf(std::string_view key, const Value& given, double otherwise = 0);

    /// `position` is in points.
    Result<Value> finish(double x = 0, double y = 0);

private:
    Value emitter_;
    Problems problems_;
};

/// Each channel is cut to between 0 and 1.
Value colorValue(double red, double green, double blue, double alpha);

Result<Value> readSpriteKit(const Value& archive, const TextureSource& textures);
Result<Value> readParticleDesigner(const Value& keys, bool isPex, const TextureSource& textures);

}  // namespace covey
