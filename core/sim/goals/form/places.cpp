// A path is divided by length. Any other shape is filled with many random samples, which are cut into equal cells as a
// k-d tree cuts them. A few rounds of Lloyd's relaxation even the cells out, and each gives its most central sample.

#include "core/sim/goals/form/places.h"

#include <numbers>
#include <numeric>

#include "core/assets/posed_mesh.h"
#include "core/base/workers.h"
#include "core/geometry/model_fit.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {
namespace {

/// A random point of a shape, in the space where it is placed.
struct ShapeSample {
    Vec3 point{0};
    Vec3 outward{0};  ///< The unit normal of a surface that members collide with, or else zero.
};
/// It may draw nothing, and is then asked again.
using ShapeSampler = std::function<std::optional<ShapeSample>(Random&)>;

/// Picks positions in a list by their weights.
class WeightedChoice {
public:
    void add(double weight) { sums_.push_back(weight + total()); }
    double total() const { return sums_.empty() ? 0 : sums_.back(); }
    std::size_t pick(Random& random) const {
        const auto found = std::ranges::upper_bound(sums_, total() * random.bits() * 0x1p-32);
        return std::min(std::size_t(found - sums_.begin()), sums_.size() - 1);
    }

private:
    std::vector<double> sums_;
};

ShapeSampler samplerOfText(const Text& text, const AffineTransform& space) {
    const float half = std::max(text.thickness, 1e-3F) / 2;
    // A piece with no length is a disc: a dot, or the cap of a stroke.
    std::vector<std::array<Vec2, 2>> pieces;
    WeightedChoice choice;
    for (const std::vector<Vec2>& stroke : text.strokes()) {
        for (std::size_t at = 1; at < stroke.size(); ++at) {
            pieces.push_back({stroke[at - 1], stroke[at]});
            choice.add(2 * half * glm::distance(stroke[at - 1], stroke[at]));
        }
        for (const Vec2 end : {stroke.front(), stroke.back()}) {
            pieces.push_back({end, end});
            choice.add(std::numbers::pi / 2 * half * half);
        }
    }
    if (pieces.empty()) return {};
    return [=, size = text.size](Random& random) {
        const auto& [from, to] = pieces[choice.pick(random)];
        const Vec3 along = unitOr(Vec3(to - from, 0), Vec3(0));
        const Vec3 aside = from == to ? random.inBall({1, 1, 0}) : Vec3(-along.y, along.x, 0) * random.between(-1, 1);
        return ShapeSample{space.point((Vec3(glm::mix(from, to, random.unit()), 0) + aside * half) * size)};
    };
}

AffineTransform unitSpaceOf(const SolidForm& form, const AffineTransform& space) {
    return space * AffineTransform::from({}, {}, form.size / 2.F);
}

ShapeSampler samplerOfVolume(const SolidForm& form, const AffineTransform& space) {
    return [shape = form.shape, unit = unitSpaceOf(form, space)](Random& random) {
        if (shape == SolidShape::Box) return ShapeSample{unit.point(random.inCube())};
        if (shape == SolidShape::Sphere) return ShapeSample{unit.point(random.inBall())};
        const Vec3 disc = random.inBall({1, 0, 1});
        return ShapeSample{unit.point(disc + worldUp * random.between(-1, 1))};
    };
}

/// A point of the unit shape's surface, evenly by area, and its normal.
ShapeSample pointOnUnitShape(SolidShape shape, Random& random) {
    if (shape == SolidShape::Sphere) {
        const Vec3 direction = random.direction();
        return {direction, direction};
    }
    // A box has three pairs of faces. A cylinder's wall has twice the area of its two ends.
    const std::uint32_t face = random.bits() % 6;
    Vec3 point = random.inCube();
    if (shape == SolidShape::Cylinder && face / 2 != 1) {
        const Vec3 direction = random.direction({1, 0, 1});
        return {direction + worldUp * point.y, direction};
    }
    if (shape == SolidShape::Cylinder) point = random.inBall({1, 0, 1});
    Vec3 normal(0);
    point[int(face / 2)] = normal[int(face / 2)] = face % 2 == 0 ? 1 : -1;
    return {point, normal};
}

ShapeSampler samplerOfSurface(const SolidForm& form, const AffineTransform& space) {
    const AffineTransform unit = unitSpaceOf(form, space);
    // This takes a normal to the placed one, times how much the surface is stretched there.
    const float sign = glm::dot(glm::cross(unit.x, unit.y), unit.z) < 0 ? -1 : 1;
    const AffineTransform cofactors{glm::cross(unit.y, unit.z) * sign, glm::cross(unit.z, unit.x) * sign,
                                    glm::cross(unit.x, unit.y) * sign};
    return [=, shape = form.shape](Random& random) -> std::optional<ShapeSample> {
        const ShapeSample sample = pointOnUnitShape(shape, random);
        const Vec3 normal = cofactors.vector(sample.outward);
        if (glm::length(normal) < 3 * cofactors.meanScale() * random.unit()) return std::nullopt;
        return ShapeSample{unit.point(sample.point), unitOr(normal, Vec3(0))};
    };
}

ShapeSampler samplerOfMesh(const PosedMesh& mesh, const AffineTransform& space, bool isSolid) {
    std::vector<std::array<Vec3, 3>> triangles;
    WeightedChoice choice;
    for (const PosedMesh::Section& section : mesh.sections) {
        const auto corner = [&](std::size_t at) {
            return space.point(mesh.rest.positions[section.firstVertex + section.triangles[at]]);
        };
        for (std::size_t at = 0; at < section.triangles.size(); at += 3) {
            const auto& [a, b, c] = triangles.emplace_back(std::array{corner(at), corner(at + 1), corner(at + 2)});
            choice.add(glm::length(glm::cross(b - a, c - a)));
        }
    }
    if (triangles.empty()) return {};
    const float sign = glm::dot(glm::cross(space.x, space.y), space.z) < 0 ? -1 : 1;
    return [=](Random& random) {
        const auto& [a, b, c] = triangles[choice.pick(random)];
        Vec2 shares{random.unit(), random.unit()};
        if (shares.x + shares.y > 1) shares = 1.F - shares;
        return ShapeSample{a + (b - a) * shares.x + (c - a) * shares.y,
                           isSolid ? unitOr(glm::cross(b - a, c - a) * sign, Vec3(0)) : Vec3(0)};
    };
}

/// Empty if it has no shape but a path, or that cannot be read.
ShapeSampler samplerOf(const ResolvedEntity& shape, AssetStore& assets) {
    const Components& has = *shape.components;
    const AffineTransform space = writtenSpaceOf(shape);
    if (has.text) return samplerOfText(*has.text, space);
    if (has.volume) return samplerOfVolume(*has.volume, space);
    if (has.obstacle && has.obstacle->shape != SolidShape::Mesh) return samplerOfSurface(*has.obstacle, space);
    const Appearance look = has.appearance.value_or(Appearance{});
    const Loaded<PosedMesh> mesh = has.obstacle ? posedMeshOf(assets, has.obstacle->mesh, has.obstacle->node)
                                                : posedMeshOf(assets, look.model, look.node, look.hiddenNodes);
    if (!mesh) return {};
    return samplerOfMesh(**mesh, has.obstacle ? space : space * fitOfModel(shape, **mesh), has.obstacle.has_value());
}

std::vector<Vec3> drawSamples(const ShapeSampler& sampler, const PlaceRequest& request) {
    const std::size_t count = std::clamp<std::size_t>(std::size_t{16} * request.count, 4000,
                                                      std::max<std::size_t>(3'000'000, std::size_t{2} * request.count));
    Random random(0, {}, "places");
    std::vector<Vec3> samples;
    for (std::size_t tries = 0; samples.size() < count; ++tries) {
        // After many tries it takes what members cannot reach too.
        const bool isChoosy = tries < 30 * count;
        const std::optional<ShapeSample> sample = sampler(random);
        if (!sample) continue;
        const Vec3 point = sample->point + sample->outward * (1.1F * request.radius);
        const bool facesOutOfPlane = lengthSquared(sample->outward * (1.F - request.axes)) > 0.5F;
        if (!isChoosy || (point.y >= request.floor && !facesOutOfPlane)) samples.push_back(point * request.axes);
    }
    return samples;
}

int longestAxisOf(std::span<const std::uint32_t> chosen, std::span<const Vec3> points) {
    Aabb box{points[chosen.front()], points[chosen.front()]};
    for (const std::uint32_t at : chosen) box = box.joined({points[at], points[at]});
    const Vec3 size = box.high - box.low;
    if (size.x == largestPart(size)) return 0;
    return size.y == largestPart(size) ? 1 : 2;
}

/// Which come first does not depend on the library's algorithm, since no two are equal.
void putLowestAlong(int axis, std::size_t count, std::span<const Vec3> points, std::span<std::uint32_t> chosen) {
    std::ranges::nth_element(chosen, chosen.begin() + std::ptrdiff_t(count), {},
                             [&](std::uint32_t at) { return std::pair(points[at][axis], at); });
}

/// Numbers `cells` cells from `first`, and notes each chosen sample's.
void cutIntoCells(std::span<const Vec3> samples, std::span<std::uint32_t> chosen, std::uint32_t first,
                  std::uint32_t cells, std::vector<std::uint32_t>& cellOf) {
    if (cells == 1) {
        for (const std::uint32_t at : chosen) cellOf[at] = first;
        return;
    }
    const std::size_t lower = chosen.size() * (cells / 2) / cells;
    putLowestAlong(longestAxisOf(chosen, samples), lower, samples, chosen);
    cutIntoCells(samples, chosen.first(lower), first, cells / 2, cellOf);
    cutIntoCells(samples, chosen.subspan(lower), first + cells / 2, cells - cells / 2, cellOf);
}

/// Moves each place to the sample that is nearest to the middle of its cell. That keeps it in the shape.
void centerPlaces(std::span<const Vec3> samples, std::span<const std::uint32_t> cellOf, std::vector<Vec3>& places) {
    std::vector<glm::dvec4> sums(places.size(), glm::dvec4(0));
    for (std::size_t at = 0; at < samples.size(); ++at) sums[cellOf[at]] += glm::dvec4(samples[at], 1);
    std::vector<float> least(places.size(), everywhere);
    for (std::size_t at = 0; at < samples.size(); ++at) {
        const std::uint32_t cell = cellOf[at];
        const float squared = lengthSquared(samples[at] - Vec3(sums[cell] / sums[cell].w));
        if (squared >= least[cell]) continue;
        least[cell] = squared;
        places[cell] = samples[at];
    }
}

std::vector<Vec3> spreadOver(std::span<const Vec3> samples, std::uint32_t count) {
    // More are too close together for their evenness to show.
    constexpr std::uint32_t mostRelaxed = 30'000;
    std::vector<std::uint32_t> chosen(samples.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::vector<std::uint32_t> cellOf(samples.size());
    cutIntoCells(samples, chosen, 0, count, cellOf);
    std::vector<Vec3> places(count);
    centerPlaces(samples, cellOf, places);
    Workers workers(1);
    PointTree tree;
    for (int round = 0; round < 4 && count <= mostRelaxed; ++round) {
        tree.points().clear();
        for (std::uint32_t cell = 0; cell < count; ++cell) tree.points().push_back({places[cell], cell, {0, cell}});
        tree.build(true, workers);
        for (std::size_t at = 0; at < samples.size(); ++at) {
            NearestList nearest(1, everywhere);
            tree.search(samples[at], nearest, [](const QueryHit& /*any*/) { return true; });
            if (!nearest.entries().empty()) cellOf[at] = nearest.entries().front().slot;
        }
        centerPlaces(samples, cellOf, places);
    }
    return places;
}

std::vector<Vec3> placesAlong(const Path& path, const AffineTransform& space, std::uint32_t count) {
    const std::vector<Vec3> line = path.points.empty() ? std::vector<Vec3>() : path.polyline(space);
    if (line.empty()) return {};
    std::vector<double> distances{0};
    for (std::size_t at = 1; at < line.size(); ++at)
        distances.push_back(distances.back() + glm::distance(line[at - 1], line[at]));
    std::vector<Vec3> places;
    std::size_t end = 0;
    for (std::uint32_t number = 0; number < count; ++number) {
        const double distance = distances.back() * number / std::max(path.closed ? count : count - 1, 1U);
        while (end + 1 < line.size() && distances[end] < distance) ++end;
        const std::size_t start = end == 0 ? 0 : end - 1;
        const double length = distances[end] - distances[start];
        places.push_back(
            glm::mix(line[start], line[end], length > 0 ? float((distance - distances[start]) / length) : 0));
    }
    return places;
}

/// Pairs the two lists' lower halves, and their upper ones.
void pairByHalves(std::span<const Vec3> starts, std::span<std::uint32_t> who, std::span<const Vec3> places,
                  std::span<std::uint32_t> where) {
    if (who.size() < 2) return;
    const int axis = longestAxisOf(where, places);
    const std::size_t half = who.size() / 2;
    putLowestAlong(axis, half, starts, who);
    putLowestAlong(axis, half, places, where);
    pairByHalves(starts, who.first(half), places, where.first(half));
    pairByHalves(starts, who.subspan(half), places, where.subspan(half));
}

}  // namespace

AffineTransform writtenSpaceOf(const ResolvedEntity& shape) {
    return (shape->path && !shape->text ? shape.geometryAttachment() : shape.attachment).local;
}

std::vector<Vec3> placesIn(const ResolvedEntity& shape, const PlaceRequest& request, AssetStore& assets) {
    if (request.count == 0) return {};
    if (const std::optional<Path>& path = shape->path; path && !shape->text)
        return placesAlong(*path, writtenSpaceOf(shape), request.count);
    const ShapeSampler sampler = samplerOf(shape, assets);
    return sampler ? spreadOver(drawSamples(sampler, request), request.count) : std::vector<Vec3>();
}

std::vector<std::uint32_t> matchPlaces(std::span<const Vec3> starts, std::span<const Vec3> places) {
    const std::size_t count = starts.size();
    std::vector<std::uint32_t> who(count);
    std::iota(who.begin(), who.end(), 0);
    std::vector<std::uint32_t> where = who;
    pairByHalves(starts, who, places, where);

    // Any two swap if that shortens their ways. Of a large flock only some pairs are tried, and most of them near.
    constexpr std::size_t pairsInPass = 4'000'000;
    constexpr int mostPasses = 12;
    const std::size_t strides = std::max<std::size_t>(pairsInPass / std::max<std::size_t>(count, 1), 16);
    const double growth = 2 * strides >= count ? 1 : 1 + 12.0 / double(strides);
    std::vector<Vec3> from(count);
    std::vector<Vec3> to(count);
    std::ranges::transform(who, from.begin(), [&](std::uint32_t at) { return starts[at]; });
    std::ranges::transform(where, to.begin(), [&](std::uint32_t at) { return places[at]; });
    bool hasSwapped = true;
    for (int pass = 0; pass < mostPasses && std::exchange(hasSwapped, false); ++pass) {
        for (std::size_t stride = 1; stride < count;
             stride = std::max(stride + 1, std::size_t(double(stride) * growth))) {
            for (std::size_t a = 0, b = stride; b < count; ++a, ++b) {
                if (glm::dot(from[a] - from[b], to[a] - to[b]) >= 0) continue;
                std::swap(from[a], from[b]);
                std::swap(who[a], who[b]);
                hasSwapped = true;
            }
        }
    }
    std::vector<std::uint32_t> placeOf(count);
    for (std::size_t at = 0; at < count; ++at) placeOf[who[at]] = where[at];
    return placeOf;
}

}  // namespace covey
