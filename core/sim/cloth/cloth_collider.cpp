// Cloth against obstacles. A tick is cut into rounds, in which nothing moves by much more than half a cell. Before a
// round's substeps, each vertex gets a plane that stands for the nearest obstacle, and triangles get contacts for what
// would slip between those. The substeps obey both. After them, vertices are put back in front of their triangles'
// separating planes, and each move is swept, relative to an obstacle that moves.

#include "core/sim/cloth/cloth_collider.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "core/base/workers.h"

namespace covey {
namespace {

/// Beyond this the separating planes still hold, but they may stop cloth a little short of an obstacle.
constexpr float mostRoundsInTick = 16;

}  // namespace

void ClothCollider::survey(const SolidsInPlace& solids, EntityIndex noEntity, float dt) {
    ClothGrid& grid = *grid_;
    dt_ = dt;
    rounds_ = 1;
    Aabb box{grid[ClothGrid::Position][grid.first()], grid[ClothGrid::Position][grid.first()]};
    // These three are squared.
    float fastest = 0;
    float fastestPin = 0;
    float fastestAir = 0;
    grid.forCells(0, grid.rows(), [&](std::size_t cell) {
        const Vec3 velocity = grid[ClothGrid::Velocity][cell];
        box = box.joined({grid[ClothGrid::Position][cell], grid[ClothGrid::Position][cell]});
        fastest = std::max(fastest, lengthSquared(velocity));
        fastestAir = std::max(fastestAir, lengthSquared(grid[ClothGrid::Wind][cell] - velocity));
        if (grid.column(ClothGrid::Free)[cell] == 0) fastestPin = std::max(fastestPin, lengthSquared(velocity));
    });
    extraSpeed_ = std::abs(grid.constants.gravity) * dt +
                  std::min(grid.constants.drag * dt, 1.F) * std::sqrt(fastestAir) + std::sqrt(fastestPin);
    reach_ = box.grown((2 * std::sqrt(fastest) + extraSpeed_) * dt + 4 * grid.constants.thickness());
    solids.findNear(reach_, noEntity, near_);
    if (!near_.empty()) countRounds();
}

float ClothCollider::reachOf(std::size_t cell, float seconds) const {
    return (2 * glm::length((*grid_)[ClothGrid::Velocity][cell]) + extraSpeed_) * seconds;
}

void ClothCollider::countRounds() {
    ClothGrid& grid = *grid_;
    pose(0, posed_);
    float fastestObstacle = 0;
    for (const PosedObstacle& obstacle : posed_) fastestObstacle = std::max(fastestObstacle, obstacle.topSpeed());
    extraSpeed_ += fastestObstacle;

    const float diagonal = grid.constants.restLength[2];
    float furthest = 0;
    grid.forCells(0, grid.rows(), [&](std::size_t cell) {
        const float reach = reachOf(cell, dt_);
        const Aabb point{grid[ClothGrid::Position][cell], grid[ClothGrid::Position][cell]};
        const auto isNear = [&](const PosedObstacle& obstacle) { return obstacle.isNear(point, reach + diagonal); };
        if (reach > furthest && std::ranges::any_of(posed_, isNear)) furthest = reach;
    });
    // A reach is about twice a move.
    rounds_ = int(std::clamp(std::ceil(furthest / diagonal), 1.F, mostRoundsInTick));
}

void ClothCollider::pose(float share, std::vector<PosedObstacle>& posed) const {
    posed.clear();
    for (const PlacedObstacle* obstacle : near_)
        if (const std::optional<PosedObstacle> now = PosedObstacle::at(*obstacle, share, dt_)) posed.push_back(*now);
}

void ClothCollider::findContacts(int round) {
    ClothGrid& grid = *grid_;
    const auto squareRows = std::size_t(grid.rows() - 1);
    pose(float(round) / float(rounds_), posed_);
    owners_.resize(grid.end());
    nearRows_.resize(std::size_t(workers_->threads()));
    if (rows_.size() < squareRows) rows_.resize(squareRows);
    workers_->forEach(squareRows + 1, [&](std::size_t row, std::size_t thread) { faceObstacles(int(row), thread); });
    workers_->forEach(squareRows, [&](std::size_t row, std::size_t thread) { touchSquares(int(row), thread); });

    grid.contacts.clear();
    for (std::size_t color = 0; color < grid.colorEnds.size(); ++color) {
        for (std::size_t row = color / 2; row < squareRows; row += 2) {
            const std::vector<ClothContact>& some = rows_[row].at(color % 2).contacts;
            grid.contacts.insert(grid.contacts.end(), some.begin(), some.end());
        }
        grid.colorEnds.at(color) = grid.contacts.size();
    }
}

const std::vector<const PosedObstacle*>& ClothCollider::nearRows(int first, int count, std::size_t thread) {
    ClothGrid& grid = *grid_;
    const ConstVectors starts = grid[ClothGrid::Start];
    Aabb box{starts[grid.cellAt(0, first)], starts[grid.cellAt(0, first)]};
    float reach = 0;
    grid.forCells(first, count, [&](std::size_t cell) {
        box = box.joined({starts[cell], starts[cell]});
        reach = std::max(reach, reachOf(cell, grid.constants.span()));
    });
    box = box.grown(reach + 3 * grid.constants.thickness());
    std::vector<const PosedObstacle*>& near = nearRows_[thread];
    near.clear();
    for (const PosedObstacle& obstacle : posed_)
        if (obstacle.bounds().overlaps(box)) near.push_back(&obstacle);
    return near;
}

void ClothCollider::faceObstacles(int row, std::size_t thread) {
    ClothGrid& grid = *grid_;
    const float thickness = grid.constants.thickness();
    const std::vector<const PosedObstacle*>& near = nearRows(row, 1, thread);
    grid.forCells(row, 1, [&](std::size_t cell) {
        const Vec3 point = grid[ClothGrid::Start][cell];
        // A pin glides through anything.
        const bool isFree = grid.column(ClothGrid::Free)[cell] > 0;
        Solid::Exit nearest{reachOf(cell, grid.constants.span()) + 3 * thickness, Vec3(0)};
        const PosedObstacle* owner = nullptr;
        for (const PosedObstacle* obstacle : near) {
            const auto gap = isFree ? obstacle->gapTo(point, std::max(nearest.distance, 0.F)) : std::nullopt;
            if (!gap) continue;
            nearest = *gap;
            owner = obstacle;
        }
        owners_[cell] = owner;
        grid[ClothGrid::Surface].set(cell, nearest.direction);
        grid.column(ClothGrid::SurfaceLevel)[cell] = owner ? thickness - nearest.distance : 0;
        grid[ClothGrid::SurfaceVelocity].set(
            cell, owner ? owner->velocityAt(point - nearest.direction * nearest.distance) : Vec3(0));
    });
}

void ClothCollider::touchSquares(int row, std::size_t thread) {
    ClothGrid& grid = *grid_;
    std::array<TriangleContacts, 2>& found = rows_[std::size_t(row)];
    for (TriangleContacts& half : found) {
        half.contacts.clear();
        half.planes.clear();
    }
    const std::vector<const PosedObstacle*>& near = nearRows(row, 2, thread);
    const ConstVectors starts = grid[ClothGrid::Start];
    for (int column = 0; !near.empty() && column + 1 < grid.columns(); ++column) {
        const std::size_t cell = grid.cellAt(column, row);
        Aabb box{starts[cell], starts[cell]};
        float reach = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const std::size_t own = grid.cornerOf(cell, corner);
            box = box.joined({starts[own], starts[own]});
            reach = std::max(reach, reachOf(own, grid.constants.span()) + 0.75F * grid.constants.thickness());
        }
        for (const PosedObstacle* obstacle : near)
            if (obstacle->isNear(box, reach))
                found.at(std::size_t(column % 2)).addSquare(grid, cell, owners_, *obstacle, reach);
    }
}

void ClothCollider::keepApart(int round) {
    // Planes that meet at a sharp angle undo each other's work. The way back is in front of them all.
    constexpr int mostTries = 4;
    int tries = 0;
    while (tries <= mostTries && enforcePlanes(tries == mostTries)) ++tries;

    posedAfter_.clear();
    for (const PosedObstacle& obstacle : posed_)
        posedAfter_.push_back(
            PosedObstacle::at(obstacle.source(), float(round + 1) / float(rounds_), dt_).value_or(obstacle));
    workers_->forEach(std::size_t(grid_->rows()), [&](std::size_t row, std::size_t /*thread*/) {
        grid_->forCells(int(row), 1, [&](std::size_t cell) { sweepVertex(cell); });
    });
}

bool ClothCollider::enforcePlanes(bool retreats) {
    ClothGrid& grid = *grid_;
    bool hasMoved = false;
    const auto enforce = [&](const SeparatingPlane& plane, std::size_t cell) {
        const Vec3 position = grid[ClothGrid::Position][cell];
        const float depth = plane.level - glm::dot(plane.normal, position);
        if (depth <= 0 || grid.column(ClothGrid::Free)[cell] == 0) return;
        const Vec3 back = grid[ClothGrid::Start][cell] - position;
        const Vec3 move = retreats && plane.speed <= 0 ? back * (depth / std::max(glm::dot(plane.normal, back), depth))
                                                       : plane.normal * depth;
        const Vec3 velocity = grid[ClothGrid::Velocity][cell];
        grid[ClothGrid::Position].set(cell, position + move);
        grid[ClothGrid::Velocity].set(
            cell, velocity + plane.normal * std::max(plane.speed - glm::dot(plane.normal, velocity), 0.F));
        hasMoved = true;
    };
    for (const std::array<TriangleContacts, 2>& row : std::span(rows_).first(std::size_t(grid.rows() - 1)))
        for (const TriangleContacts& half : row)
            for (const SeparatingPlane& plane : half.planes)
                for (const std::size_t cell : plane.cells) enforce(plane, cell);
    return hasMoved;
}

void ClothCollider::sweepVertex(std::size_t cell) {
    ClothGrid& grid = *grid_;
    if (grid.column(ClothGrid::Free)[cell] == 0) return;
    for (std::size_t at = 0; at < posed_.size(); ++at) {
        const PlacedObstacle& obstacle = posed_[at].source();
        const PosedObstacle& after = posedAfter_[at];
        const Vec3 from = posed_[at].toEnd(grid[ClothGrid::Start][cell]);
        const Vec3 to = after.toEnd(grid[ClothGrid::Position][cell]);
        const std::optional<Solid::Hit> hit =
            obstacle.bounds.overlaps(Aabb::around(from, to)) ? obstacle.sweep(from, to - from) : std::nullopt;
        if (!hit) continue;
        const Vec3 position = after.fromEnd(glm::mix(from, to, hit->share / 2));
        const Vec3 carried = after.velocityAt(position);
        grid[ClothGrid::Position].set(cell, position);
        grid[ClothGrid::Velocity].set(
            cell, carried + across(grid[ClothGrid::Velocity][cell] - carried, after.normalFromEnd(hit->normal)));
    }
}

}  // namespace covey
