#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/color.h"
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class ClothPin : std::uint8_t { Left, Top, Right, Bottom, LeftCorners, TopCorners, Corners, None };

/// A grid that hangs from its entity's origin: columns go along +X and rows along -Y. Vertices count row by row.
struct Cloth {
    /// That can be set by hand.
    static constexpr int mostSubsteps = 10000;

    float width = 3;
    float height = 2;
    int columns = 32;
    int rows = 20;
    ClothPin pin = ClothPin::Left;
    std::vector<Vec3> pinPoints;
    Color color = Color::rgb(0xe8edf5);
    std::string image;
    float mass = 0.2F;
    float stretch = 150;
    float bend = 20;
    float damping = 0.1F;
    float drag = 3;
    float skinDrag = 0.25F;
    float gravity = 9.81F;
    std::optional<float> substeps;

    std::size_t vertices() const { return std::size_t(columns) * std::size_t(rows); }
    Vec2 spacing() const { return {width / float(columns - 1), height / float(rows - 1)}; }
    Vec3 restPlaceOf(std::size_t vertex) const;
    std::size_t vertexNearest(Vec3 restPlace) const;
    /// Sorted, and none twice. The result reuses the memory of `storage`.
    std::vector<std::size_t> pinnedVertices(std::vector<std::size_t> storage = {}) const;
    /// The longest step, in seconds, in which no motion of it can grow by itself.
    double stableStep() const;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
