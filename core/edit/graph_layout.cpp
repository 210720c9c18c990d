#include "core/edit/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/random.h"

namespace covey {
namespace {

constexpr Vec2 firstMiddle{90, 62};
constexpr Vec2 cellSize{230, 76};
/// More boxes than this stay in their order, since the search grows with the fourth power.
constexpr std::size_t mostArranged = 24;

float sideOf(Vec2 from, Vec2 to, Vec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

bool isInBox(Vec2 point, Vec2 middle) {
    return glm::all(glm::lessThan(glm::abs(point - middle), graphBox / 2.F + 6.F));
}

/// How many boxes the edge runs through, beside its own two.
int boxesHit(std::span<const Vec2> middles, GraphEdge edge, float bend) {
    const Vec2 from = middles[edge.from];
    const Vec2 to = middles[edge.to];
    const Vec2 reach = glm::abs(to - from) / 2.F + graphBox / 2.F + 6.F + std::abs(bend) / 2;
    // They lie close enough that none of a box's corners, with its margin, fits between two.
    const int samples = 2 + int((glm::distance(from, to) + std::abs(bend)) / 12);
    int hits = 0;
    for (std::size_t box = 0; box < middles.size(); ++box) {
        if (box == edge.from || box == edge.to ||
            glm::any(glm::greaterThan(glm::abs(middles[box] - (from + to) / 2.F), reach)))
            continue;
        int sample = 1;
        while (sample < samples && !isInBox(pointOnEdge(from, to, bend, float(sample) / float(samples)), middles[box]))
            ++sample;
        hits += sample < samples ? 1 : 0;
    }
    return hits;
}

/// In pixels of length, which a crossing and a box in the way are each worth some of.
float costOf(std::span<const Vec2> middles, std::span<const GraphEdge> edges) {
    float cost = 3 * middles[0].x + 0.1F * middles[0].y;
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const Vec2 a = middles[edges[at].from];
        const Vec2 b = middles[edges[at].to];
        cost += glm::length((b - a) * Vec2(1, 2.5F)) + 1500 * float(boxesHit(middles, edges[at], 0));
        for (const GraphEdge other : edges.first(at)) {
            const Vec2 c = middles[other.from];
            const Vec2 d = middles[other.to];
            if (sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0) cost += 250;
        }
    }
    return cost;
}

/// The cells of a grid with room to spare that no pinned box is on, column by column.
std::vector<Vec2> freeCells(std::span<const std::optional<Vec2>> pinned) {
    const auto rows = std::size_t(std::ceil(std::sqrt(double(pinned.size()) / 1.5)));
    const auto wanted = std::size_t(std::ranges::count(pinned, std::optional<Vec2>())) + rows;
    std::vector<Vec2> cells;
    for (std::size_t cell = 0; cells.size() < wanted; ++cell) {
        const std::size_t column = cell / rows;
        const Vec2 middle = firstMiddle + Vec2(column, cell % rows) * cellSize;
        if (std::ranges::none_of(pinned, [&](const std::optional<Vec2>& box) {
                return box && glm::all(glm::lessThan(glm::abs(*box - middle), graphBox + 20.F));
            }))
            cells.push_back(middle);
    }
    return cells;
}

}  // namespace

Vec2 pointOnEdge(Vec2 from, Vec2 to, float bend, float share) {
    const Vec2 along = (to - from) / std::max(glm::distance(from, to), 1.F);
    return glm::mix(from, to, share) + Vec2(along.y, -along.x) * (2 * bend * share * (1 - share));
}

namespace {

/// Swaps each of the first `loose` cells with any other while that lowers `cost()`, and gives the cost at the end.
template <class Cost>
float tradeCells(std::span<Vec2> cells, std::size_t loose, const Cost& cost) {
    float least = cost();
    for (float before = everywhere; std::exchange(before, least) > least;) {
        for (std::size_t one = 0; one < loose; ++one) {
            for (std::size_t other = one + 1; other < cells.size(); ++other) {
                std::swap(cells[one], cells[other]);
                if (const float traded = cost(); traded < least)
                    least = traded;
                else
                    std::swap(cells[one], cells[other]);
            }
        }
    }
    return least;
}

/// Whether the next edge, so bent, would lie on one of those that have their `bends`.
bool isTaken(std::span<const GraphEdge> edges, std::span<const float> bends, float bend) {
    const GraphEdge edge = edges[bends.size()];
    for (std::size_t at = 0; at < bends.size(); ++at)
        if (edges[at] == edge ? bends[at] == bend : edges[at] == GraphEdge{edge.to, edge.from} && bends[at] == -bend)
            return true;
    return false;
}

/// Whether the middle of the next edge, where it is clicked, would be too near that of an earlier one or of a loop.
bool coversDot(std::span<const Vec2> middles, std::span<const GraphEdge> edges, std::span<const float> bends,
               float bend) {
    const auto dotOf = [&](GraphEdge edge, float by) {
        return edge.from == edge.to ? middles[edge.from] - Vec2(0, graphLoopHeight + by / 2)
                                    : pointOnEdge(middles[edge.from], middles[edge.to], by, 0.5F);
    };
    const GraphEdge edge = edges[bends.size()];
    for (std::size_t at = 0; at < edges.size() && edge.from != edge.to; ++at) {
        // A loop has little room to give way, so its place is kept for it.
        if (at >= bends.size() && edges[at].from != edges[at].to) continue;
        if (glm::distance(dotOf(edges[at], at < bends.size() ? bends[at] : 0), dotOf(edge, bend)) < graphDotSpacing)
            return true;
    }
    return false;
}

/// The least bend that keeps the next edge, after those that have their `bends`, clear of boxes and of their dots.
float nextBend(std::span<const Vec2> middles, std::span<const GraphEdge> edges, std::span<const float> bends) {
    constexpr float step = 30;
    const GraphEdge edge = edges[bends.size()];
    const bool hasWayBack = edge.from != edge.to && std::ranges::count(edges, GraphEdge{edge.to, edge.from}) > 0;
    std::pair best{everywhere, 0.F};
    // 0, 1, -1, 2, -2 and so on. One with a way back leaves the straight line free, so that the two look alike.
    for (int tried = hasWayBack ? 1 : 0; best.first > 0 && (tried < 25 || best.first == everywhere); ++tried) {
        const int steps = (tried + 1) / 2;
        const float bend = step * float(tried % 2 == 1 ? steps : -steps);
        if (isTaken(edges, bends, bend) || (edge.from == edge.to && bend < 0)) continue;
        const bool isOffSheet =
            glm::any(glm::lessThan(pointOnEdge(middles[edge.from], middles[edge.to], bend, 0.5F), Vec2(6)));
        const float cost = float(boxesHit(middles, edge, bend)) + (isOffSheet ? 0.6F : 0) +
                           (coversDot(middles, edges, bends, bend) ? 0.3F : 0);
        if (cost < best.first) best = {cost, bend};
    }
    return best.second;
}

}  // namespace

// Boxes trade cells for as long as that lowers the cost, from several seeded shuffles.
std::vector<Vec2> layOutGraph(std::span<const std::optional<Vec2>> pinned, std::span<const GraphEdge> edges) {
    if (pinned.empty()) return {};
    std::vector<GraphEdge> links;
    for (const GraphEdge edge : edges)
        if (const GraphEdge link{std::min(edge.from, edge.to), std::max(edge.from, edge.to)};
            link.from != link.to && pinned.size() <= mostArranged && std::ranges::count(links, link) == 0)
            links.push_back(link);

    // The boxes that are not pinned have the first cells, in their order.
    std::vector<Vec2> cells = freeCells(pinned);
    const auto loose = std::size_t(std::ranges::count(pinned, std::optional<Vec2>()));
    std::vector<Vec2> middles(pinned.size());
    const auto place = [&] {
        auto cell = cells.begin();
        std::ranges::transform(pinned, middles.begin(),
                               [&](const std::optional<Vec2>& box) { return box ? *box : *cell++; });
        return costOf(middles, links);
    };
    float least = place();
    std::vector<Vec2> best = middles;
    Random random;
    for (int shuffle = 0; !links.empty() && shuffle < (links.size() < 40 ? 12 : 1); ++shuffle) {
        const float cost = tradeCells(cells, loose, place);
        if (place() < least) std::tie(least, best) = std::tie(cost, middles);
        for (std::size_t at = 1; at < cells.size(); ++at) std::swap(cells[at], cells[random.bits() % (at + 1)]);
    }
    return best;
}

std::vector<float> bendsOf(std::span<const Vec2> middles, std::span<const GraphEdge> edges) {
    std::vector<float> bends;
    while (bends.size() < edges.size()) bends.push_back(nextBend(middles, edges, bends));
    return bends;
}

}  // namespace covey
