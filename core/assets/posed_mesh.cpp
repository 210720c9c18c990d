#include "core/assets/posed_mesh.h"

#include <algorithm>
#include <set>

namespace covey {
namespace {

/// One use of a primitive.
struct Piece {
    std::size_t node = 0;
    const Model::Primitive* primitive = nullptr;
};

float handednessOf(const AffineTransform& placement) {
    return glm::dot(placement.x, glm::cross(placement.y, placement.z));
}

Vec3 normalUnder(const AffineTransform& placement, Vec3 normal) {
    const AffineTransform cofactors{glm::cross(placement.y, placement.z), glm::cross(placement.z, placement.x),
                                    glm::cross(placement.x, placement.y)};
    const Vec3 turned = cofactors.vector(normal) * std::copysign(1.F, handednessOf(placement));
    return unitOr(turned / std::max(glm::length(cofactors.x), 1e-30F), Vec3(0));
}

AffineTransform blended(std::span<const AffineTransform> bones, glm::vec4 joints, glm::vec4 weights) {
    AffineTransform sum{Vec3(0), Vec3(0), Vec3(0)};
    for (int part = 0; part < 4; ++part) {
        const AffineTransform& bone = bones[std::size_t(joints[part])];
        const float weight = weights[part];
        sum = {sum.x + bone.x * weight, sum.y + bone.y * weight, sum.z + bone.z * weight,
               sum.origin + bone.origin * weight};
    }
    return sum;
}

void addPosed(const Model& model, const Model::Pose& pose, const AffineTransform& space, const Piece& piece,
              PosedMesh::Shape& shape) {
    const Model::Primitive& primitive = *piece.primitive;
    std::vector<AffineTransform> bones;
    if (const std::optional<std::size_t> skin = model.nodes[piece.node].skin; skin && !primitive.joints.empty())
        for (std::size_t joint = 0; joint < model.skins[*skin].joints.size(); ++joint)
            bones.push_back(space * pose.placements[model.skins[*skin].joints[joint]] *
                            model.skins[*skin].inverseBinds[joint]);
    const AffineTransform rigid = space * pose.placements[piece.node];
    const std::vector<float>& weights = pose.weights[piece.node];
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        Vec3 position = primitive.positions[vertex];
        Vec3 normal = primitive.normals.empty() ? Vec3(0) : primitive.normals[vertex];
        for (std::size_t at = 0; at < std::min(weights.size(), primitive.morphs.size()); ++at) {
            const Model::Morph& morph = primitive.morphs[at];
            if (!morph.positions.empty()) position += morph.positions[vertex] * weights[at];
            if (!morph.normals.empty()) normal += morph.normals[vertex] * weights[at];
        }
        const AffineTransform placement =
            bones.empty() ? rigid : blended(bones, primitive.joints[vertex], primitive.weights[vertex]);
        position = placement.point(position);
        // Scales within scales can overflow, and a node that is scaled to nothing has no space of its own.
        const bool isSound = lengthSquared(position) < 1e18F;
        shape.positions.push_back(isSound ? position : Vec3(0));
        shape.normals.push_back(isSound ? normalUnder(placement, normal) : Vec3(0));
    }
}

/// In the order of their materials.
std::vector<Piece> piecesOf(const Model& model, std::string_view name, std::optional<std::size_t> root) {
    std::vector<Piece> pieces;
    std::vector<bool> isTaken(model.nodes.size());
    for (const std::size_t at : model.parentsFirst) {
        const Model::Node& node = model.nodes[at];
        const bool follows = !node.isMoved && (node.parent ? isTaken[*node.parent] : name == stillNodes);
        isTaken[at] = node.isInScene && (name.empty() || at == root || follows);
        if (!isTaken[at] || !node.mesh) continue;
        for (const Model::Primitive& primitive : model.meshes[*node.mesh]) pieces.push_back({at, &primitive});
    }
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.primitive->material; });
    return pieces;
}

void addSections(const Model& model, const std::vector<Piece>& pieces, const AffineTransform& space,
                 const Model::Pose& pose, PosedMesh& posedMesh) {
    std::optional<std::size_t> material;
    for (const auto& [node, primitive] : pieces) {
        if (std::exchange(material, primitive->material) != primitive->material)
            posedMesh.sections.push_back({model.materials[primitive->material], posedMesh.uvs.size()});
        PosedMesh::Section& section = posedMesh.sections.back();
        const bool isMirrored = handednessOf(space * pose.placements[node]) < 0;
        for (std::size_t at = 0; at < primitive->triangles.size(); ++at)
            section.triangles.push_back(std::uint32_t(section.vertices) +
                                        primitive->triangles[isMirrored ? at + 2 - 2 * (at % 3) : at]);
        section.vertices += primitive->positions.size();
        posedMesh.uvs.insert(posedMesh.uvs.end(), primitive->uvs.begin(), primitive->uvs.end());
        posedMesh.colors.insert(posedMesh.colors.end(), primitive->colors.begin(), primitive->colors.end());
        posedMesh.uvs.resize(section.firstVertex + section.vertices, Vec2(0));
        posedMesh.colors.resize(posedMesh.uvs.size(), glm::vec4(1));
    }
}

std::shared_ptr<const PosedMesh> makePosedMesh(const std::shared_ptr<const Model>& model, std::string_view name,
                                               std::optional<std::size_t> root) {
    const std::vector<Piece> pieces = piecesOf(*model, name, root);
    const auto spaceOf = [root](const Model::Pose& pose) {
        return root ? pose.placements[*root].inverse() : AffineTransform{};
    };
    const auto shapeOf = [model, pieces, spaceOf](const Model::Pose& pose) {
        PosedMesh::Shape shape;
        for (const Piece& piece : pieces) addPosed(*model, pose, spaceOf(pose), piece, shape);
        return shape;
    };
    const Model::Pose rest = model->pose(nullptr, 0);
    auto posedMesh = std::make_shared<PosedMesh>(PosedMesh{shapeOf(rest)});
    addSections(*model, pieces, spaceOf(rest), rest, *posedMesh);
    if (!pieces.empty()) posedMesh->bounds = {posedMesh->rest.positions[0], posedMesh->rest.positions[0]};
    for (const Vec3 position : posedMesh->rest.positions)
        posedMesh->bounds = posedMesh->bounds.joined({position, position});

    const bool isMoved = std::ranges::any_of(pieces, [&](const Piece& piece) {
        std::optional<std::size_t> at = piece.node;
        while (at && at != root && !model->nodes[*at].isMoved && !model->nodes[*at].isJoint)
            at = model->nodes[*at].parent;
        return (at && at != root) || !piece.primitive->joints.empty() || !piece.primitive->morphs.empty();
    });
    for (const Model::Clip& clip : model->clips)
        if (isMoved) posedMesh->clips.push_back({clip.name, clip.seconds});
    posedMesh->shapeAt = [model, shapeOf](std::size_t clip, float time) {
        return shapeOf(model->pose(&model->clips.at(clip), time));
    };
    return posedMesh;
}

}  // namespace

std::size_t PosedMesh::clipNamed(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found == clips.end() ? 0 : std::size_t(found - clips.begin());
}

Loaded<PosedMesh> posedMeshOf(AssetStore& assets, const std::string& path, const std::string& node) {
    const Loaded<Model> model = modelFile(assets, path);
    if (!model) return model.problems();
    const std::vector<Model::Node>& nodes = (*model)->nodes;
    const auto found = std::ranges::find(nodes, node, &Model::Node::name);
    if (found == nodes.end() && !node.empty() && node != stillNodes)
        return Problem{"", "it has no node \"" + node + '"'};
    const auto root = found == nodes.end() ? std::nullopt : std::optional(std::size_t(found - nodes.begin()));
    return {assets.derived<PosedMesh>(std::pair(*model, node), 256, [&] { return makePosedMesh(*model, node, root); }),
            model.problems()};
}

}  // namespace covey
