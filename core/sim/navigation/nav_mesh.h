#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "core/sim/navigation/nav_tile.h"

namespace covey {

class AssetStore;

/// Where the center of a body of one size can go: a quadtree of tiles, which are small where there is much geometry.
///
/// A tile is built when it is first asked for, and the AssetStore keeps it by what it was built of. So after a change
/// only the tiles that it touches are built again. Any thread may ask, and no answer depends on what was asked before.
/// Places are in the mesh's space; see `NavMeasures::swapped`.
class NavMesh {
    struct Node;

public:
    /// The store must outlive all use of it.
    static std::shared_ptr<const NavMesh> of(AssetStore& assets, std::shared_ptr<const NavGeometry> geometry,
                                             const NavMeasures& measures);
    NavMesh(AssetStore& assets, std::shared_ptr<const NavGeometry> geometry, const NavMeasures& measures);

    const NavMeasures& measures() const { return measures_; }
    const NavGeometry& geometry() const { return *geometry_; }
    double tolerance() const { return NavTile::tolerance * measures_.radius; }

    struct Portal;
    /// A patch of a tile, as a part of this mesh.
    struct Cell {
        const NavTile::Patch* patch = nullptr;
        Node* leaf = nullptr;
        std::span<const Portal* const> portals;  ///< Ask `portalsOf`.
    };
    /// The way between two cells. One who leaves the first has `from` on the right and `to` on the left. A link instead
    /// leads one way only, from the point `from` in the first to `to` in the second.
    struct Portal {
        std::array<const Cell*, 2> cells{};
        Point from;
        Point to;
        const NavLink* link = nullptr;
        std::uint32_t id = 0;  ///< Counts up from 0 in the order of building, so it is fit only to be an address.

        const Cell& beyond(const Cell& cell) const { return *cells[cells[0] == &cell ? 1 : 0]; }
        bool leadsOutOf(const Cell& cell) const { return !link || cells[0] == &cell; }
    };
    /// In an order that depends on the geometry alone.
    std::span<const Portal* const> portalsOf(const Cell& cell) const {
        if (!cell.leaf->isJoined.load(std::memory_order_acquire)) join(*cell.leaf);
        return cell.portals;
    }

    /// A point of a cell.
    struct Spot {
        const Cell* cell = nullptr;
        Point point;

        double height() const { return cell->patch->ground.at(point); }
        Vec3 position() const { return atHeight(point, height()); }
    };
    /// The nearest to a place, counting each meter that the ground is more than a step above it as two, and each that
    /// it is more than a step below as `dropWeight`. Nothing if there is none for a long way.
    std::optional<Spot> nearest(Vec3 place, double dropWeight = 2) const;
    /// Each cell's point that is nearest to `point`, if that is within `reach` as seen from above.
    std::vector<Spot> spotsNear(Point point, double reach) const;

    /// How far one gets in a straight line over cells that cost nothing extra. It stops at `to`.
    Spot castRay(const Spot& start, Point to) const;

    template <class Visit>
    void forEachRim(const Rect& rect, const Visit& visit) const {
        forEachLeaf(root_, rect, [&](const Node& leaf) {
            for (const NavTile::Rim& rim : leaf.tile->rims) visit(rim);
        });
    }

    struct Edge {
        Vec3 from;
        Vec3 to;
        bool isPortal;
    };
    /// Of the cells near a point, for drawing.
    std::vector<Edge> edgesNear(Point point, double reach) const;

    /// The middle of a tile that has been asked for and could not be built, if there is any.
    std::optional<Vec3> failure() const;

private:
    /// Once it is expanded it has either four children or a tile.
    struct Node {
        Rect square;
        std::atomic<bool> isExpanded = false;
        std::atomic<bool> isJoined = false;  ///< Whether its cells have their portals.
        std::unique_ptr<std::array<Node, 4>> children;
        std::shared_ptr<const NavTile> tile;
        std::vector<Cell> cells;              ///< By patch.
        std::vector<const Portal*> reaching;  ///< The portals that have been made so far with an end in it.
        std::vector<const Portal*> byCell;    ///< What its cells' portals are parts of.
    };

    template <class Visit>
    void forEachLeaf(Node& node, const Rect& rect, const Visit& visit) const {
        if (!node.isExpanded.load(std::memory_order_acquire)) expand(node);
        if (!node.children) {
            visit(node);
            return;
        }
        for (Node& child : *node.children)
            if (child.square.overlaps(rect)) forEachLeaf(child, rect, visit);
    }

    void expand(Node& node) const;
    bool needsSplitting(const Rect& square) const;
    std::shared_ptr<const NavTile> tileOf(const Rect& square) const;
    void join(Node& leaf) const;
    /// Gives each cell of the leaf its portals, in an order that depends only on where they are.
    static void sortPortals(Node& leaf);
    void joinAcross(Node& low, Node& high, std::size_t axis) const;
    void addLinks() const;
    void addPortal(Portal portal) const;

    AssetStore* assets_;
    std::shared_ptr<const NavGeometry> geometry_;
    NavMeasures measures_;
    mutable std::recursive_mutex building_;
    mutable Node root_;
    mutable std::deque<Portal> portals_;
    mutable bool hasLinks_ = false;  ///< Whether they have been made portals.
    mutable std::optional<Vec3> failure_;
};

}  // namespace covey
