#include "core/assets/posed_mesh.h"

#include <algorithm>
#include <tuple>

namespace covey {
namespace {

/// One use of a primitive.
struct Piece {
    std::size_t node = 0;
    const Model::Primitive* primitive = nullptr;
    const AffineTransform* instance = nullptr;  ///< Within the node, if that has instances.

    AffineTransform placementIn(const Model::Pose& pose, const AffineTransform& space) const {
        return instance ? space * pose.placements[node] * *instance : space * pose.placements[node];
    }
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

AffineTransform blended(std::span<const AffineTransform> bones, std::span<const Model::Influences> influences,
                        std::size_t vertex) {
    AffineTransform sum{Vec3(0), Vec3(0), Vec3(0)};
    for (const Model::Influences& four : influences)
        for (int part = 0; part < 4; ++part) {
            const AffineTransform& bone = bones[std::size_t(four.joints[vertex][part])];
            const float weight = four.weights[vertex][part];
            sum = {sum.x + bone.x * weight, sum.y + bone.y * weight, sum.z + bone.z * weight,
                   sum.origin + bone.origin * weight};
        }
    return sum;
}

void addPosed(const Model& model, const Model::Pose& pose, const AffineTransform& space, const Piece& piece,
              PosedMesh::Shape& shape) {
    const Model::Primitive& primitive = *piece.primitive;
    std::vector<AffineTransform> bones;
    if (const std::optional<std::size_t> skin = model.nodes[piece.node].skin; skin && !primitive.influences.empty())
        for (std::size_t joint = 0; joint < model.skins[*skin].joints.size(); ++joint)
            bones.push_back(space * pose.placements[model.skins[*skin].joints[joint]] *
                            model.skins[*skin].inverseBinds[joint]);
    const AffineTransform rigid = piece.placementIn(pose, space);
    const std::vector<float>& weights = pose.weights[piece.node];
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        Vec3 position = primitive.positions[vertex];
        Vec3 normal = primitive.normals.empty() ? Vec3(0) : primitive.normals[vertex];
        for (std::size_t at = 0; at < std::min(weights.size(), primitive.morphs.size()); ++at) {
            const Model::Morph& morph = primitive.morphs[at];
            if (!morph.positions.empty()) position += morph.positions[vertex] * weights[at];
            if (!morph.normals.empty()) normal += morph.normals[vertex] * weights[at];
        }
        const AffineTransform placement = bones.empty() ? rigid : blended(bones, primitive.influences, vertex);
        position = placement.point(position);
        // Scales within scales can overflow.
        const bool isSound = lengthSquared(position) < 1e18F;
        shape.positions.push_back(isSound ? position : Vec3(0));
        shape.normals.push_back(isSound ? normalUnder(placement, normal) : Vec3(0));
    }
}

/// In the order of their materials.
std::vector<Piece> piecesOf(const Model& model, std::string_view name, std::optional<std::size_t> root,
                            const std::vector<std::string>& hidden) {
    std::vector<Piece> pieces;
    std::vector<bool> isTaken(model.nodes.size());
    std::vector<bool> isHidden(model.nodes.size());
    for (const std::size_t at : model.parentsFirst) {
        const Model::Node& node = model.nodes[at];
        const bool follows = !node.isMoved && (node.parent ? isTaken[*node.parent] : name == stillNodes);
        isTaken[at] = node.isInScene && (name.empty() || at == root || follows);
        isHidden[at] = (node.parent && isHidden[*node.parent]) || std::ranges::count(hidden, node.name) > 0;
        if (!isTaken[at] || isHidden[at] || !node.mesh) continue;
        for (const Model::Primitive& primitive : model.meshes[*node.mesh]) {
            if (node.instances.empty()) pieces.push_back({at, &primitive});
            for (const AffineTransform& instance : node.instances) pieces.push_back({at, &primitive, &instance});
        }
    }
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.primitive->material; });
    return pieces;
}

/// Poses some pieces of a model, in the space of the `root` if there is one. It evaluates only the nodes that they
/// depend on, since a bake may have thousands, each of which is posed by itself.
class Poser {
public:
    Poser(std::shared_ptr<const Model> model, std::vector<Piece> pieces, std::optional<std::size_t> root)
        : model_(std::move(model)), pieces_(std::move(pieces)), root_(root) {
        std::vector<bool> isNeeded(model_->nodes.size());
        const auto need = [&](std::optional<std::size_t> at) {
            for (; at && !isNeeded[*at]; at = model_->nodes[*at].parent) isNeeded[*at] = true;
        };
        need(root);
        for (const Piece& piece : pieces_) {
            need(piece.node);
            if (const std::optional<std::size_t> skin = model_->nodes[piece.node].skin)
                for (const std::size_t joint : model_->skins[*skin].joints) need(joint);
        }
        for (const std::size_t at : model_->parentsFirst)
            if (isNeeded[at]) nodes_.push_back(at);
        for (const Model::Clip& clip : model_->clips) {
            clips_.push_back({clip.name, clip.seconds});
            for (const std::shared_ptr<const Model::Channel>& channel : clip.channels)
                if (isNeeded[channel->node]) clips_.back().channels.push_back(channel);
        }
    }

    const std::vector<Piece>& pieces() const { return pieces_; }
    const std::vector<std::size_t>& nodes() const { return nodes_; }
    /// Null if the pieces are in the space of one of its nodes.
    std::shared_ptr<const Model> wholeModel() const { return root_ ? nullptr : model_; }

    /// The pose, and what takes its placements to the pieces' space. With no clip it is at rest.
    std::pair<Model::Pose, AffineTransform> poseAt(std::optional<std::size_t> clip, float time) const {
        const Model::Clip* played = clip ? &clips_.at(*clip) : nullptr;
        Model::Pose pose = model_->pose(played, time, nodes_);
        if (!root_) return {std::move(pose), AffineTransform()};
        const AffineTransform place = pose.placements[*root_];
        if (std::abs(handednessOf(place)) > 1e-20F) return {std::move(pose), place.inverse()};
        // A root that is scaled to nothing cannot be divided out, so the rest are posed without it.
        std::vector<std::size_t> others = nodes_;
        std::erase(others, *root_);
        Model::Pose within = model_->pose(played, time, others);
        within.weights[*root_] = pose.weights[*root_];
        return {std::move(within), AffineTransform()};
    }

    PosedMesh::Shape shapeAt(std::optional<std::size_t> clip, float time) const {
        const auto [pose, space] = poseAt(clip, time);
        PosedMesh::Shape shape;
        for (const Piece& piece : pieces_) addPosed(*model_, pose, space, piece, shape);
        return shape;
    }

    bool isMovedByClips() const {
        return std::ranges::any_of(pieces_, [&](const Piece& piece) {
            std::optional<std::size_t> at = piece.node;
            while (at && at != root_ && !model_->nodes[*at].isMoved && !model_->nodes[*at].isJoint)
                at = model_->nodes[*at].parent;
            return (at && at != root_) || !piece.primitive->influences.empty() || !piece.primitive->morphs.empty();
        });
    }

    /// A jump of the root's own place changes nothing in its space.
    std::vector<float> stepsOf(std::size_t clip) const {
        Model::Clip within = clips_[clip];
        for (std::optional<std::size_t> at = root_; at; at = model_->nodes[*at].parent)
            std::erase_if(within.channels, [&](const std::shared_ptr<const Model::Channel>& channel) {
                return channel->node == at && channel->property != Model::Weights;
            });
        return within.steps();
    }

private:
    std::shared_ptr<const Model> model_;
    std::vector<Piece> pieces_;
    std::optional<std::size_t> root_;
    std::vector<std::size_t> nodes_;  ///< Parents first.
    std::vector<Model::Clip> clips_;  ///< With the channels of those nodes.
};

void addSections(const Model& model, const Poser& poser, PosedMesh& posedMesh) {
    const auto [pose, space] = poser.poseAt(std::nullopt, 0);
    const bool hasSecondUvs = std::ranges::any_of(poser.pieces(), [&](const Piece& piece) {
        return std::ranges::count(model.materials[piece.primitive->material].textures, 1U, &Texture::uvSet) > 0;
    });
    std::optional<std::size_t> material;
    for (const Piece& piece : poser.pieces()) {
        const Model::Primitive& primitive = *piece.primitive;
        if (std::exchange(material, primitive.material) != primitive.material)
            posedMesh.sections.push_back({model.materials[primitive.material], posedMesh.uvs.size()});
        PosedMesh::Section& section = posedMesh.sections.back();
        const bool isMirrored = handednessOf(piece.placementIn(pose, space)) < 0;
        for (std::size_t at = 0; at < primitive.triangles.size(); ++at)
            section.triangles.push_back(std::uint32_t(section.vertices) +
                                        primitive.triangles[isMirrored ? at + 2 - 2 * (at % 3) : at]);
        section.vertices += primitive.positions.size();
        const auto append = [&]<class Item>(std::vector<Item>& all, const std::vector<Item>& own, float absent) {
            all.insert(all.end(), own.begin(), own.end());
            all.resize(section.firstVertex + section.vertices, Item(absent));
        };
        append(posedMesh.uvs, primitive.uvs[0], 0);
        if (hasSecondUvs) append(posedMesh.secondUvs, primitive.uvs[1], 0);
        append(posedMesh.colors, primitive.colors, 1);
    }
}

Aabb boundsOfShape(const PosedMesh::Shape& shape) {
    Aabb bounds;
    if (!shape.positions.empty()) bounds = {shape.positions[0], shape.positions[0]};
    for (const Vec3 position : shape.positions) bounds = bounds.joined({position, position});
    return bounds;
}

std::size_t deformedVerticesOf(std::span<const Piece> pieces) {
    std::size_t count = 0;
    for (const Piece& piece : pieces)
        if (!piece.primitive->influences.empty() || !piece.primitive->morphs.empty())
            count += piece.primitive->positions.size();
    return count;
}

std::shared_ptr<const PosedMesh> makePosedMesh(const Model& model, const std::shared_ptr<const Poser>& poser) {
    auto posedMesh = std::make_shared<PosedMesh>(PosedMesh{poser->shapeAt(std::nullopt, 0)});
    addSections(model, *poser, *posedMesh);
    posedMesh->model = poser->wholeModel();
    posedMesh->posedNodes = poser->nodes();
    for (const Piece& piece : poser->pieces()) posedMesh->meshNodes.push_back(piece.node);
    posedMesh->bounds = boundsOfShape(posedMesh->rest);
    posedMesh->shapeAt = [poser](std::size_t clip, float time) { return poser->shapeAt(clip, time); };
    if (model.clips.empty() || !poser->isMovedByClips()) return posedMesh;

    std::vector<std::string> names;
    for (const Model::Clip& clip : model.clips) {
        posedMesh->clips.push_back({clip.name, clip.seconds, poser->stepsOf(names.size())});
        names.push_back(clip.name);
    }
    if (const std::size_t own = deformedVerticesOf(poser->pieces()); own > 0)
        posedMesh->shareOfModel =
            double(own) / double(std::max(deformedVerticesOf(piecesOf(model, "", std::nullopt, {})), own));
    posedMesh->roles = ClipRoles::of(names);
    // One that grows from nothing is as large as it gets.
    if (posedMesh->bounds.low == posedMesh->bounds.high)
        for (int eighths = 1; eighths <= 8; ++eighths)
            posedMesh->bounds =
                posedMesh->bounds.joined(boundsOfShape(poser->shapeAt(0, model.clips[0].seconds * float(eighths) / 8)));
    return posedMesh;
}

}  // namespace

std::size_t PosedMesh::clipNamed(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found == clips.end() ? 0 : std::size_t(found - clips.begin());
}

Loaded<PosedMesh> posedMeshOf(AssetStore& assets, const std::string& path, const std::string& node,
                              const std::vector<std::string>& hidden) {
    const Loaded<Model> model = modelFile(assets, path);
    if (!model) return model.problems();
    const std::vector<Model::Node>& nodes = (*model)->nodes;
    const auto found = std::ranges::find(nodes, node, &Model::Node::name);
    if (found == nodes.end() && !node.empty() && node != stillNodes)
        return Problem{"", "it has no node \"" + node + '"'};
    const auto root = found == nodes.end() ? std::nullopt : std::optional(std::size_t(found - nodes.begin()));
    const auto make = [&] {
        return makePosedMesh(**model,
                             std::make_shared<const Poser>(*model, piecesOf(**model, node, root, hidden), root));
    };
    return {assets.derived<PosedMesh>(std::tuple(*model, node, hidden), 256, make), model.problems()};
}

}  // namespace covey
