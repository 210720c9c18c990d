#include "core/assets/gltf/gltf_meshes.h"

#include <algorithm>
#include <numeric>

#include <glm/gtc/quaternion.hpp>

namespace covey {
namespace {

std::vector<std::uint32_t> asTriangles(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 2; at < corners.size(); ++at) {
        const bool isFan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        triangles.insert(triangles.end(), {corners[isFan ? 0 : at - 2 + at % 2],
                                           corners[isFan ? at - 1 : at - 1 - at % 2], corners[at]});
    }
    return triangles;
}

/// Returns the sum of the vertex's weights as it was. A joint that has no weight may be any number, and becomes 0.
float normalizeWeights(std::vector<Model::Influences>& all, std::size_t vertex) {
    float sum = 0;
    for (Model::Influences& four : all)
        for (int part = 0; part < 4; ++part) {
            float& weight = four.weights[vertex][part];
            weight = std::max(weight, 0.F);
            if (weight == 0) four.joints[vertex][part] = 0;
            sum += weight;
        }
    // Sound weights keep their bits, since an obstacle's shape decides the motion round it.
    if (sum > 0 && std::abs(sum - 1) > 1e-3F)
        for (Model::Influences& four : all) four.weights[vertex] /= sum;
    return sum;
}

/// Makes each vertex's weights sum to 1. One that has none follows a neighbor, or else the first joint.
void mendWeights(Model::Primitive& primitive) {
    std::vector<Model::Influences>& all = primitive.influences;
    std::vector<bool> isBound(primitive.positions.size());
    std::vector<std::size_t> loose;
    for (std::size_t vertex = 0; vertex < isBound.size(); ++vertex) {
        isBound[vertex] = normalizeWeights(all, vertex) > 0;
        if (!isBound[vertex]) loose.push_back(vertex);
    }
    // A flat-shaded face shares no vertex with its neighbors, so this goes by distance. That costs a search for each.
    constexpr std::size_t mostComparisons = 200'000'000;
    const std::size_t stride = 1 + loose.size() * isBound.size() / mostComparisons;
    for (const std::size_t vertex : loose) {
        std::optional<std::size_t> nearest;
        float least = 0;
        for (std::size_t other = 0; other < isBound.size(); other += stride) {
            const float distance = lengthSquared(primitive.positions[other] - primitive.positions[vertex]);
            if (!isBound[other] || (nearest && distance >= least)) continue;
            nearest = other;
            least = distance;
        }
        if (!nearest) all.front().weights[vertex].x = 1;
        for (std::size_t four = 0; nearest && four < all.size(); ++four) {
            all[four].joints[vertex] = all[four].joints[*nearest];
            all[four].weights[vertex] = all[four].weights[*nearest];
        }
    }
}

}  // namespace

Model::Primitive primitiveOf(const GltfFile& file, const tinygltf::Primitive& source, std::span<const int> uvSets,
                             UnpackBudget& budget) {
    Model::Primitive made;
    // Only a position must be sound. Exporters do write NaN for the normal of a sliver, or a weight of nothing.
    const auto read = [&]<class Vector>(const std::map<std::string, int>& attributes, const std::string& name,
                                        std::vector<Vector>& into) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return;
        into = file.vectors<Vector>(found->second, name != "POSITION");
        if (into.size() != made.positions.size())
            throw GltfFault(
                fmt::format("a mesh has {} vertices, and {} of {}", made.positions.size(), into.size(), name));
        budget.spend(double(into.size() * sizeof(Vector)));
    };
    read(source.attributes, "POSITION", made.positions);
    read(source.attributes, "NORMAL", made.normals);
    read(source.attributes, "COLOR_0", made.colors);
    for (std::size_t set = 0; set < uvSets.size(); ++set)
        read(source.attributes, fmt::format("TEXCOORD_{}", uvSets[set]), made.uvs.at(set));
    for (std::size_t set = 0;; ++set) {
        Model::Influences four;
        read(source.attributes, fmt::format("JOINTS_{}", set), four.joints);
        read(source.attributes, fmt::format("WEIGHTS_{}", set), four.weights);
        if (four.joints.size() != four.weights.size())
            throw GltfFault("a mesh has joints without weights, or weights without joints");
        if (four.joints.empty()) break;
        made.influences.push_back(std::move(four));
    }
    if (!made.influences.empty()) mendWeights(made);
    for (const std::map<std::string, int>& target : source.targets) {
        Model::Morph& morph = made.morphs.emplace_back();
        read(target, "POSITION", morph.positions);
        read(target, "NORMAL", morph.normals);
    }

    const std::size_t count = made.positions.size();
    std::vector<std::uint32_t> corners(count);
    std::iota(corners.begin(), corners.end(), 0);
    made.triangles = asTriangles(source.indices < 0 ? corners : file.indices(source.indices), source.mode);
    budget.spend(double(made.triangles.size() * sizeof(std::uint32_t)));
    for (const std::uint32_t corner : made.triangles)
        if (corner >= count)
            throw GltfFault(fmt::format("an index is out of range: a triangle names vertex {}, and its mesh has {}",
                                        corner, count));
    return made;
}

std::vector<AffineTransform> instancesOf(const GltfFile& file, const tinygltf::Node& node, UnpackBudget& budget) {
    const tinygltf::Value& attributes = memberOf(memberOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    const auto read = [&]<class Vector>(const char* name, Vector /*kind*/) {
        const int accessor = integerOr(memberOf(attributes, name), -1);
        return accessor < 0 ? std::vector<Vector>() : file.vectors<Vector>(accessor);
    };
    const std::vector<Vec3> places = read("TRANSLATION", Vec3());
    const std::vector<glm::vec4> turns = read("ROTATION", glm::vec4());
    const std::vector<Vec3> scales = read("SCALE", Vec3());
    const std::size_t count = std::max({places.size(), turns.size(), scales.size()});
    for (const std::size_t size : {places.size(), turns.size(), scales.size()})
        if (size != 0 && size != count) throw GltfFault("a node's instances have lists of different lengths");
    budget.spend(double(count * sizeof(AffineTransform)));
    std::vector<AffineTransform> instances;
    instances.reserve(count);
    for (std::size_t at = 0; at < count; ++at) {
        const glm::vec4 turn = turns.empty() ? glm::vec4(0, 0, 0, 1) : turns[at];
        const glm::mat3 axes = glm::mat3_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)));
        const Vec3 scale = scales.empty() ? Vec3(1) : scales[at];
        instances.push_back(
            {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z, places.empty() ? Vec3(0) : places[at]});
    }
    return instances;
}

}  // namespace covey
