#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/color.h"
#include "core/base/math/curve.h"
#include "core/scene/components/finish.h"

namespace covey {

struct TypeDescriptor;

enum class Shape : std::uint8_t { Dart, Bird, Bat, Butterfly, Fish, Shark, Deer, Walker, Sphere, Box, Cylinder, None };

/// Whether it flaps, swims or strides.
constexpr bool isCreature(Shape shape) { return shape >= Shape::Bird && shape <= Shape::Walker; }
constexpr bool hasLegs(Shape shape) { return shape == Shape::Deer || shape == Shape::Walker; }

enum class Forward : std::uint8_t { PlusZ, MinusZ, PlusX, MinusX, PlusY, MinusY };

struct Appearance : Finish {
    Shape shape = Shape::Dart;
    Color color = Color::rgb(0xe8edf5);
    float colorVariation = 0;
    std::string colorBy;
    Range colorRange{0, 1};
    Gradient colorRamp{{{0, Color::rgb(0x4d9de0)}, {0.5F, Color::rgb(0xffd84d)}, {1, Color::rgb(0xff4a3d)}}};
    float scale = 1;
    std::string model;
    std::string node;
    std::vector<std::string> hiddenNodes;
    Forward forward = Forward::PlusZ;
    bool fit = true;
    std::string tintedMaterial;
    std::string clip;
    std::optional<float> clipSpeed;

    /// What a cache knows its mesh by: the built-in shape's key, or the name of the model's file.
    std::string meshName() const;
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
