#include "app/convert/assimp_meshes.h"

#include <algorithm>

#include "core/io/export/bake/surface.h"

namespace covey {
namespace {

template <class Vector, class Item, class Convert>
std::size_t addEach(const aiMesh& mesh, const Item* items, GlbFile& file, const Convert& convert,
                    GlbFile::Use use = GlbFile::Use::Attribute) {
    std::vector<Vector> all(mesh.mNumVertices);
    for (std::size_t at = 0; at < all.size(); ++at) {
        all[at] = convert(items[at], at);
        if (glm::dot(all[at], all[at]) < 1e18F) continue;
        if (use == GlbFile::Use::Position) throw ConversionFault("it is damaged: a vertex is not at a finite place");
        all[at] = Vector(0);
    }
    return file.addVectors<Vector>(all, use);
}

Vec3 vec3Of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

Value morphTargetOf(const aiMesh& mesh, const aiAnimMesh& morph, GlbFile& file) {
    const aiVector3D* moved =
        morph.HasPositions() && morph.mNumVertices == mesh.mNumVertices ? morph.mVertices : mesh.mVertices;
    const auto offsetOf = [&](const aiVector3D& place, std::size_t at) { return vec3Of(place - mesh.mVertices[at]); };
    return Value::Object{{"POSITION", addEach<Vec3>(mesh, moved, file, offsetOf, GlbFile::Use::Position)}};
}

/// Each vertex has up to `most` pairs of a weight and a joint, and glTF has four to an attribute.
void addInFours(const std::vector<std::vector<std::pair<float, float>>>& byVertex, std::size_t most, Value& attributes,
                GlbFile& file) {
    for (std::size_t first = 0; first < most; first += 4) {
        std::vector<glm::vec4> joints(byVertex.size(), glm::vec4(0));
        std::vector<glm::vec4> weights = joints;
        for (std::size_t vertex = 0; vertex < byVertex.size(); ++vertex)
            for (std::size_t at = first; at < std::min(first + 4, byVertex[vertex].size()); ++at)
                std::tie(weights[vertex][int(at - first)], joints[vertex][int(at - first)]) = byVertex[vertex][at];
        attributes.edit("JOINTS_" + std::to_string(first / 4)) =
            file.addVectors<glm::vec4>(joints, GlbFile::Use::Joint);
        attributes.edit("WEIGHTS_" + std::to_string(first / 4)) = file.addVectors<glm::vec4>(weights);
    }
}

}  // namespace

Value primitiveOfMesh(const aiMesh& mesh, const Material& material, GlbFile& file, ConversionNotes& notes) {
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3)
            corners.insert(corners.end(), face.mIndices, face.mIndices + 3);
        else
            notes.warnings.insert("points and lines are left out");
    }
    if (corners.empty()) return {};

    Value attributes;
    attributes.edit("POSITION") = addEach<Vec3>(
        mesh, mesh.mVertices, file, [](const aiVector3D& place, std::size_t) { return vec3Of(place); },
        GlbFile::Use::Position);
    if (mesh.HasNormals())
        attributes.edit("NORMAL") = addEach<Vec3>(mesh, mesh.mNormals, file, [](const aiVector3D& normal, std::size_t) {
            return std::isfinite(normal.Length()) ? unitOr(vec3Of(normal), worldUp) : worldUp;
        });
    const std::vector<aiVector3D> noUvs(mesh.HasTextureCoords(0) ? 0 : mesh.mNumVertices);
    for (const unsigned set : {0U, 1U}) {
        if (!readsUvSet(material, set) && !readsUvSet(material, 1)) continue;
        const aiVector3D* first = noUvs.empty() ? mesh.mTextureCoords[0] : noUvs.data();
        attributes.edit("TEXCOORD_" + std::to_string(set)) =
            addEach<Vec2>(mesh, mesh.HasTextureCoords(set) ? mesh.mTextureCoords[set] : first, file,
                          [](const aiVector3D& uv, std::size_t) { return Vec2(uv.x, 1 - uv.y); });
    }
    // Under a texture they are mostly masks for a game's own shader. They are written as they are seen, in sRGB.
    if (mesh.HasVertexColors(0) && !material.textures[Material::BaseColor])
        attributes.edit("COLOR_0") =
            addEach<Vec3>(mesh, mesh.mColors[0], file, [](const aiColor4D& color, std::size_t) {
                return glm::max(linearOf(Color{color.r, color.g, color.b, 1}), 0.F);
            });
    Value primitive = Value::Object{{"attributes", attributes}, {"indices", file.addIndices(corners)}};
    for (const aiAnimMesh* morph : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        primitive.edit("targets").editItems().push_back(morphTargetOf(mesh, *morph, file));
    return primitive;
}

float AssimpSkin::jointOf(std::size_t node, const aiMatrix4x4& inverseBind) {
    const auto at = std::size_t(std::ranges::find(joints_, node) - joints_.begin());
    if (at < joints_.size()) return float(at);
    joints_.push_back(node);
    for (unsigned column = 0; column < 4; ++column) {
        for (unsigned row = 0; row < 3; ++row) inverseBinds_.push_back(inverseBind[row][column]);
        inverseBinds_.push_back(column == 3 ? 1 : 0);
    }
    return float(at);
}

void AssimpSkin::addInfluences(const aiMesh& mesh, Value& attributes, GlbFile& file) {
    constexpr std::size_t mostInfluences = 12;
    // A weight and its joint.
    std::vector<std::vector<std::pair<float, float>>> byVertex(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto node = nodes_->find(bone->mName.C_Str());
        if (node == nodes_->end()) continue;
        const float joint = jointOf(node->second, bone->mOffsetMatrix);
        for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
            if (share.mVertexId >= byVertex.size() || !std::isfinite(share.mWeight) || share.mWeight <= 0) continue;
            auto& own = byVertex[share.mVertexId];
            // Joining equal vertices may have listed one twice.
            if (own.empty() || own.back().second != joint) own.emplace_back(share.mWeight, joint);
        }
    }
    std::size_t most = 1;
    for (auto& own : byVertex) {
        if (own.empty()) own.emplace_back(1, jointOf(ownNode_, {}));
        std::ranges::sort(own, std::greater());
        own.resize(std::min(own.size(), mostInfluences));
        float sum = 0;
        for (const auto& [weight, joint] : own) sum += weight;
        for (auto& [weight, joint] : own) weight /= sum;
        most = std::max(most, own.size());
    }
    addInFours(byVertex, most, attributes, file);
}

std::size_t AssimpSkin::addTo(GlbFile& file) const {
    const std::size_t matrices = file.addAccessor(inverseBinds_, 16, GlbFile::Use::Key);
    return file.add("skins", Value::Object{{"joints", listOf(joints_)}, {"inverseBindMatrices", matrices}});
}

}  // namespace covey
