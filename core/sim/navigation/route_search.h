#pragma once

#include <queue>
#include <shared_mutex>
#include <unordered_set>

#include "core/sim/navigation/nav_mesh.h"

namespace covey {

/// The portals that a route goes through, as far as they were asked for.
struct RouteCorridor {
    /// A portal as the traveler meets it.
    struct Gate {
        Point left;
        Point right;
        const NavMesh::Cell* cell;  ///< That it leads out of.
    };

    std::vector<Gate> gates;
    NavMesh::Spot end;                      ///< Beyond the last gate.
    double beyondEnd = 0;                   ///< What the rest of the route costs, without tolls.
    const NavMesh::Portal* link = nullptr;  ///< If it ends at a link's start.
    bool isWhole = false;                   ///< Whether it ends at the target.
    std::size_t target = 0;                 ///< The position of the one that it leads to.
    NavMesh::Spot arrival;                  ///< Where the whole route ends.
};

/// The shortest ways from anywhere to the nearest of some targets. One search serves a whole flock.
///
/// It spreads from the targets in an order that is fixed, and only as far as a question needs. An answer heeds only
/// what that question needed, so it does not depend on the others, and any thread may ask.
class RouteSearch {
public:
    /// All three must outlive it.
    RouteSearch(const NavMesh& mesh, const Destination& destination, std::span<const NavTarget> targets)
        : mesh_(&mesh), destination_(&destination), targets_(targets) {}

    /// False if there is no way. `heading` is the way that the traveler has been going, or zero.
    bool find(const NavMesh::Spot& from, Point heading, std::size_t mostGates, RouteCorridor& corridor);

private:
    using Cell = NavMesh::Cell;
    using Portal = NavMesh::Portal;

    /// How the way goes on: straight to `root`, unless that is hidden behind one of two corners.
    struct Window {
        Point root;
        double cost = 0;  ///< From the root on, with all tolls.
        bool hasCorners = false;
        Point left;  ///< As the traveler has them.
        Point right;
    };
    /// The best way found from a point of a portal, or the arrival at a target.
    struct Label {
        Window window;
        Point point;
        const Cell* cell = nullptr;      ///< That it is a way out of.
        const Portal* portal = nullptr;  ///< Null for an arrival.
        double cost = infinity;          ///< From the point.
        double toll = 0;                 ///< The part of that which is for queues.
        double key = 0;                  ///< Its place in the queue. Keys never fall as labels are settled.
        std::uint32_t next = 0;          ///< The label that it leads to, unless it is an arrival.
        std::uint32_t arrival = 0;       ///< The label that it ends at.
        bool isSettled = false;
    };
    struct Waiting {
        double key;
        std::uint32_t label;

        bool operator<(const Waiting& other) const { return key != other.key ? key > other.key : label > other.label; }
    };
    enum class Answer : std::uint8_t { Found, NoWay, Unknown };

    void addArrivals();
    /// Null if the queue is empty.
    const Label* settleNext();
    /// To what is also seen through the gate. `weight` is what a meter counts for there.
    void narrow(Window& window, const RouteCorridor::Gate& gate, double weight) const;
    void relax(std::uint32_t from, const Portal& portal);
    /// Whether the cell turns out to have a way.
    bool spreadTo(const Cell& cell);
    Answer choose(const NavMesh::Spot& from, Point heading, std::uint32_t& chosen, double& limit) const;
    void trace(std::uint32_t first, Point from, std::size_t mostGates, RouteCorridor& corridor) const;

    /// The window with its root moved to the first point that a way from `from` heads for.
    static Window seenFrom(const Label& label, Point from);
    static double costFrom(const Label& label, Point from);
    double tollBetween(const Label& label, Point from) const;
    double estimate(Point point) const { return askers_.distanceTo(point); }
    template <class Visit>
    void forEachSettled(const Cell& cell, const Visit& visit) const;

    const NavMesh* mesh_;
    const Destination* destination_;
    std::span<const NavTarget> targets_;
    Rect askers_;

    std::shared_mutex mutex_;
    bool hasBegun_ = false;
    std::deque<Label> labels_;
    std::vector<std::size_t> targetOf_;  ///< By label, for the arrivals, which come first.
    std::unordered_map<const Cell*, std::vector<std::uint32_t>> arrivals_;
    /// By a portal's id, in pages: one more than the position of its first label, or 0 if it has none.
    std::vector<std::vector<std::uint32_t>> firstLabels_;
    std::priority_queue<Waiting> queue_;
    std::unordered_set<const Cell*> cutOff_;  ///< Known to have no way.
};

}  // namespace covey
