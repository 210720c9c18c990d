// Reverse resumable A* (Silver, 2005) over points on the portals. As in Polyanya (Cui, Harabor and Grastien, 2017), a
// label keeps the last corner that its way turns at and the window through which that is seen, so costs are those of
// taut routes, whatever the shapes of the cells. Only the best window is kept for each point, which makes a route
// nearly the shortest and not exactly so.

#include "core/sim/navigation/route_search.h"

#include <algorithm>

#include "core/sim/navigation/arrivals.h"

namespace covey {
namespace {

constexpr std::size_t portalsInPage = 256;
/// A search gives up here, at about 250 MB.
constexpr std::size_t mostLabels = 2'000'000;

/// Where a portal has its labels, as shares of its length. Different parts of a long one may have different ways.
std::span<const double> sharesOf(const NavMesh::Portal& portal, double radius) {
    static constexpr std::array shares{0.5, 0.08, 0.92};
    const bool isLong = !portal.link && lengthSquared(portal.to - portal.from) > 144 * radius * radius;
    return std::span(shares).first(isLong ? 3 : 1);
}

RouteCorridor::Gate gateOutOf(const NavMesh::Cell& cell, const NavMesh::Portal& portal) {
    const bool isFirst = portal.cells[0] == &cell;
    return {isFirst ? portal.to : portal.from, isFirst ? portal.from : portal.to, &cell};
}

}  // namespace

RouteSearch::Window RouteSearch::seenFrom(const Label& label, Point from) {
    Window window = label.window;
    const auto turnAtCorner = [&](Point left, Point right) {
        const bool isLeft = cross(left - window.root, from - window.root) < 0;
        if (!isLeft && cross(from - window.root, right - window.root) >= 0) return false;
        const Point corner = isLeft ? left : right;
        window = {corner, window.cost + glm::distance(corner, window.root) * label.cell->patch->cost};
        return true;
    };
    if (!window.hasCorners || !turnAtCorner(window.left, window.right)) return window;
    // That corner may be further on than the portal, whose ends may then hide it in turn.
    const RouteCorridor::Gate gate = gateOutOf(*label.cell, *label.portal);
    if (window.root != gate.left && window.root != gate.right) turnAtCorner(gate.left, gate.right);
    return window;
}

double RouteSearch::costFrom(const Label& label, Point from) {
    const Window window = seenFrom(label, from);
    return window.cost + glm::distance(from, window.root) * label.cell->patch->cost;
}

double RouteSearch::tollBetween(const Label& label, Point from) const {
    if (!destination_->jams) return 0;
    const auto placeOf = [&](Point point) { return NavMesh::Spot{label.cell, point}.position(); };
    return destination_->jams->tollBetween(placeOf(from), placeOf(label.point));
}

void RouteSearch::addArrivals() {
    const Aabb askers = mesh_->measures().swapped(destination_->askers);
    askers_ = {pointOf(askers.low), pointOf(askers.high)};
    for (std::size_t target = 0; target < targets_.size(); ++target) {
        for (const auto& [spot, cost] : arrivalsAt(*mesh_, targets_[target], destination_->stopDistance)) {
            const auto label = std::uint32_t(labels_.size());
            labels_.push_back(
                {.window = {spot.point, cost}, .point = spot.point, .cell = spot.cell, .cost = cost, .arrival = label});
            targetOf_.push_back(target);
            arrivals_[spot.cell].push_back(label);
            queue_.push({cost + estimate(spot.point), label});
        }
    }
}

const RouteSearch::Label* RouteSearch::settleNext() {
    if (queue_.empty()) return nullptr;
    const Waiting next = queue_.top();
    queue_.pop();
    Label& label = labels_[next.label];
    label.isSettled = true;
    label.key = next.key;
    for (const Portal* portal : mesh_->portalsOf(*label.cell))
        if (portal != label.portal && portal->leadsOutOf(portal->beyond(*label.cell))) relax(next.label, *portal);
    if (labels_.size() > mostLabels) queue_ = {};
    while (!queue_.empty() && labels_[queue_.top().label].isSettled) queue_.pop();
    return &label;
}

void RouteSearch::narrow(Window& window, const RouteCorridor::Gate& gate, double weight) const {
    const auto [left, right, ignored] = gate;
    const Point root = window.root;
    if (cross(left - root, right - root) <= mesh_->tolerance() * glm::distance(left, right)) {
        // The root is in line with the gate, so all of the next cell is seen from the gate's nearest point.
        const Point nearest = nearestOnSegment(left, right, root);
        window = {nearest, window.cost + glm::distance(nearest, root) * weight};
        return;
    }
    if (!window.hasCorners || cross(left - root, window.left - root) <= 0) window.left = left;
    if (!window.hasCorners || cross(window.right - root, right - root) <= 0) window.right = right;
    window.hasCorners = true;
}

void RouteSearch::relax(std::uint32_t from, const Portal& portal) {
    const std::span<const double> shares = sharesOf(portal, mesh_->measures().radius);
    if (portal.id / portalsInPage >= firstLabels_.size()) firstLabels_.resize(portal.id / portalsInPage + 1);
    std::vector<std::uint32_t>& page = firstLabels_[portal.id / portalsInPage];
    page.resize(portalsInPage);
    std::uint32_t& first = page[portal.id % portalsInPage];
    if (first == 0) {
        first = std::uint32_t(labels_.size()) + 1;
        labels_.resize(labels_.size() + shares.size());
    }

    const Label& onward = labels_[from];
    const Cell& cell = portal.beyond(*onward.cell);
    const double weight = onward.cell->patch->cost;
    for (std::uint32_t at = 0; at < shares.size(); ++at) {
        Label& label = labels_[first - 1 + at];
        if (label.isSettled) continue;
        Point point = portal.link ? portal.to : glm::mix(portal.from, portal.to, shares[at]);
        Window window = seenFrom(onward, point);
        double cost = window.cost + glm::distance(point, window.root) * weight;
        if (cost >= label.cost) continue;
        const double toll = tollBetween(onward, point);
        cost += toll;
        window.cost += toll;
        if (const NavLink* link = portal.link) {
            cost += std::max(double(link->length() * destination_->speed / link->speedFor(destination_->speed)),
                             glm::distance(portal.from, portal.to));
            point = portal.from;
        }
        if (cost >= label.cost) continue;

        if (portal.link || cell.patch->cost != weight)
            window = {point, cost};
        else
            narrow(window, gateOutOf(cell, portal), weight);
        label = {.window = window,
                 .point = point,
                 .cell = &cell,
                 .portal = &portal,
                 .cost = cost,
                 .toll = onward.toll + toll,
                 .next = from,
                 .arrival = onward.arrival};
        queue_.push({std::max(cost + estimate(point), onward.key), first - 1 + at});
    }
}

template <class Visit>
void RouteSearch::forEachSettled(const Cell& cell, const Visit& visit) const {
    const auto offer = [&](std::uint32_t at) {
        if (labels_[at].isSettled && labels_[at].cell == &cell) visit(at, labels_[at]);
    };
    if (const auto own = arrivals_.find(&cell); own != arrivals_.end())
        for (const std::uint32_t at : own->second) offer(at);
    for (const Portal* portal : mesh_->portalsOf(cell)) {
        const std::size_t page = portal->id / portalsInPage;
        if (page >= firstLabels_.size() || firstLabels_[page].empty()) continue;
        const std::uint32_t first = firstLabels_[page][portal->id % portalsInPage];
        for (std::uint32_t at = 0; first > 0 && at < sharesOf(*portal, mesh_->measures().radius).size(); ++at)
            offer(first - 1 + at);
    }
}

// A slower flood from the cell runs beside the search. So one who is shut in a room learns that without the search
// covering all the world outside.
bool RouteSearch::spreadTo(const Cell& cell) {
    constexpr int labelsForEachCell = 16;
    std::vector<const Cell*> flood{&cell};
    std::unordered_set<const Cell*> flooded{&cell};
    bool meetsTarget = false;
    for (std::size_t done = 0; meetsTarget || done < flood.size(); ++done) {
        for (int count = 0; count < labelsForEachCell; ++count) {
            const Label* settled = settleNext();
            if (!settled || settled->cell == &cell) return settled != nullptr;
        }
        meetsTarget = meetsTarget || arrivals_.contains(flood[done]);
        if (meetsTarget) continue;
        const Cell& next = *flood[done];
        for (const Portal* portal : mesh_->portalsOf(next))
            if (portal->leadsOutOf(next) && flooded.insert(&portal->beyond(next)).second)
                flood.push_back(&portal->beyond(next));
    }
    cutOff_.merge(flooded);
    return false;
}

// The cell's first label bounds the cost. Only labels with keys up to a little over that can be better, so only those
// are heeded, however far the search has spread.
RouteSearch::Answer RouteSearch::choose(const NavMesh::Spot& from, Point heading, std::uint32_t& chosen,
                                        double& limit) const {
    const double radius = mesh_->measures().radius;
    const Label* first = nullptr;
    forEachSettled(*from.cell, [&](std::uint32_t /*at*/, const Label& label) {
        if (!first || label.key < first->key) first = &label;
    });
    if (!first) return hasBegun_ && (queue_.empty() || cutOff_.contains(from.cell)) ? Answer::NoWay : Answer::Unknown;
    const double viaFirst = costFrom(*first, from.point) + tollBetween(*first, from.point);
    limit = std::max(first->key, viaFirst + estimate(from.point)) + 32 * radius;
    if (!queue_.empty() && queue_.top().key <= limit) return Answer::Unknown;

    // As queues grow and shrink, the best door changes back and forth. So turning round must be worth something.
    const double reluctance = destination_->jams && !arrivals_.contains(from.cell) ? 10 * radius : 0;
    double least = infinity;
    forEachSettled(*from.cell, [&](std::uint32_t at, const Label& label) {
        if (label.key > limit) return;
        const Window window = seenFrom(label, from.point);
        const double distance = glm::distance(from.point, window.root);
        double cost = window.cost + distance * label.cell->patch->cost;
        if (distance > radius)
            cost += reluctance * std::max(-glm::dot(heading, window.root - from.point) / distance, 0.0);
        if (cost < least) cost += tollBetween(label, from.point);
        if (cost < std::exchange(least, std::min(least, cost))) chosen = at;
    });
    return Answer::Found;
}

void RouteSearch::trace(std::uint32_t first, Point from, std::size_t mostGates, RouteCorridor& corridor) const {
    const Label* label = &labels_[first];
    const Label& arrival = labels_[label->arrival];
    corridor.target = targetOf_[label->arrival];
    corridor.arrival = {arrival.cell, arrival.point};
    corridor.gates.clear();
    for (; label->portal && !label->portal->link && corridor.gates.size() < mostGates; label = &labels_[label->next])
        corridor.gates.push_back(gateOutOf(*label->cell, *label->portal));
    corridor.isWhole = !label->portal;
    corridor.link = label->portal && label->portal->link ? label->portal : nullptr;
    corridor.end = {label->cell, label->point};
    corridor.beyondEnd = corridor.isWhole ? 0 : label->cost - label->toll;
    if (corridor.isWhole || corridor.link) return;
    // It ends where the line toward the next corner crosses the first portal that is left out.
    const Point way = seenFrom(*label, from).root - from;
    const Point along = label->portal->to - label->portal->from;
    if (const double slant = cross(along, way); slant != 0)
        corridor.end.point =
            label->portal->from + along * std::clamp(cross(from - label->portal->from, way) / slant, 0.0, 1.0);
    corridor.beyondEnd = costFrom(*label, corridor.end.point) - label->toll;
}

bool RouteSearch::find(const NavMesh::Spot& from, Point heading, std::size_t mostGates, RouteCorridor& corridor) {
    std::uint32_t chosen = 0;
    double limit = -1;
    {
        const std::shared_lock reading(mutex_);
        const Answer answer = choose(from, heading, chosen, limit);
        if (answer == Answer::Found) trace(chosen, from.point, mostGates, corridor);
        if (answer != Answer::Unknown) return answer == Answer::Found;
    }
    const std::lock_guard writing(mutex_);
    if (!std::exchange(hasBegun_, true)) addArrivals();
    for (;;) {
        // It stays below 0 until the cell has a settled label.
        limit = -1;
        const Answer answer = choose(from, heading, chosen, limit);
        if (answer == Answer::Found) trace(chosen, from.point, mostGates, corridor);
        if (answer != Answer::Unknown) return answer == Answer::Found;
        if (limit < 0 && !spreadTo(*from.cell)) return false;
        while (!queue_.empty() && queue_.top().key <= limit) settleNext();
    }
}

}  // namespace covey
