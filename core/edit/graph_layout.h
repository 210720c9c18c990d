#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/math/vec.h"

namespace covey {

/// An arrow between two boxes, by their positions in a list.
struct GraphEdge {
    std::size_t from = 0;
    std::size_t to = 0;

    bool operator==(const GraphEdge&) const = default;
};

/// The size of a box, in pixels.
inline constexpr Vec2 graphBox{116, 30};
/// How far above a box's middle the view draws the top of a loop with no bend, in pixels.
inline constexpr float graphLoopHeight = 44;
/// Each edge has a dot at its middle. Two that are this many pixels apart can each be clicked.
inline constexpr float graphDotSpacing = 14;

/// The middles of the boxes. Those that are `pinned` stay, and the rest go on a wide grid, where arrows are short,
/// cross little and keep off other boxes. The first is on the left.
std::vector<Vec2> layOutGraph(std::span<const std::optional<Vec2>> pinned, std::span<const GraphEdge> edges);

/// For each edge, how far its control point is to the left of its middle: the least at which the curve misses the other
/// boxes, the other edges between its two, and the dots of all edges.
std::vector<float> bendsOf(std::span<const Vec2> middles, std::span<const GraphEdge> edges);

/// The point of an edge's quadratic curve at a share of its way.
Vec2 pointOnEdge(Vec2 from, Vec2 to, float bend, float share);

}  // namespace covey
