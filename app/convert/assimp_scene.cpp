#include "app/convert/assimp_scene.h"

#include <algorithm>

#include <assimp/version.h>
#include <fmt/format.h>

#include "app/convert/assimp_materials.h"
#include "app/convert/assimp_meshes.h"
#include "core/assets/file_kinds.h"
#include "core/assets/model.h"
#include "core/io/export/gltf/glb_materials.h"

namespace covey {
namespace {

using Parts = std::vector<float>;

Parts partsOf(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
Parts partsOf(aiQuaternion turn) {
    turn.Normalize();
    return {turn.x, turn.y, turn.z, turn.w};
}

void requireFinite(std::span<const float> numbers) {
    if (!std::ranges::all_of(numbers, [](float number) { return std::abs(number) < 1e9F; }))
        throw ConversionFault("it is damaged: a node or a key has a number that is out of range");
}

void placeNode(const aiMatrix4x4& matrix, Value& node) {
    aiVector3D scale;
    aiVector3D place;
    aiQuaternion turn;
    matrix.Decompose(scale, turn, place);
    if (scale.x * scale.y * scale.z == 0) turn = aiQuaternion();
    for (const auto& [key, parts] :
         {std::pair{"translation", partsOf(place)}, {"rotation", partsOf(turn)}, {"scale", partsOf(scale)}}) {
        requireFinite(parts);
        node.edit(key) = listOf(parts);
    }
}

/// From an FBX file's axes, and its unit, which it gives in centimeters. Later versions of Assimp put this in the root
/// themselves, so the root's own transform is never used.
aiMatrix4x4 conventionsOfFbx(const aiScene& scene) {
    const auto numberOf = [&](const std::string& key, double fallback) {
        std::int32_t whole = 0;
        float single = 0;
        const aiMetadata* data = scene.mMetaData;
        if (data && data->Get(key, whole)) return double(whole);
        if (data && data->Get(key, single)) return double{single};
        if (data) data->Get(key, fallback);
        return fallback;
    };
    const double centimeters = numberOf("UnitScaleFactor", 1);
    const auto meters = float(centimeters > 0 ? centimeters / 100 : 0.01);
    const std::array<std::string, 3> axes{"CoordAxis", "UpAxis", "FrontAxis"};
    aiMatrix4x4 matrix;
    for (unsigned row = 0; row < 3; ++row)
        for (unsigned column = 0; column < 3; ++column)
            matrix[row][column] = numberOf(axes.at(row), row) == column
                                      ? std::copysign(meters, float(numberOf(axes.at(row) + "Sign", 1)))
                                      : 0;
    if (matrix.Determinant() == 0) aiMatrix4x4::Scaling(aiVector3D(meters), matrix);
    return matrix;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const std::string& path, ConversionNotes& notes)
        : scene_(&scene),
          notes_(&notes),
          materials_(scene, path, notes),
          isFbx_(modelFormatOf(path) == ModelFormat::Fbx) {}

    GlbFile run() {
        listNodes();
        for (std::size_t at = 0; at < sources_.size(); ++at) addMeshes(at);
        for (const aiCamera* camera : std::span(scene_->mCameras, scene_->mNumCameras)) addCamera(*camera);
        for (const aiAnimation* clip : std::span(scene_->mAnimations, scene_->mNumAnimations)) addClip(*clip);
        if (scene_->HasLights())
            notes_->warnings.insert("lights are left out, since FBX gives them no units; export glTF to keep them");
        if (nodes_.size() == 1 && triangles_ == 0) throw ConversionFault("there is nothing in it");
        file_.json().edit("nodes") = std::move(nodes_);
        file_.json().edit("scene") = file_.add("scenes", Value::Object{{"nodes", Value::Array(1, 0)}});
        return std::move(file_);
    }

private:
    void listNodes() {
        sources_ = {scene_->mRootNode};
        for (std::size_t at = 0; at < sources_.size(); ++at) {
            const aiNode& source = *sources_[at];
            Value& node =
                nodes_.emplace_back(Value::Object{{"name", at == 0 ? "Root node" : textOfName(source.mName)}});
            placeNode(at == 0 && isFbx_ ? conventionsOfFbx(*scene_) : source.mTransformation, node);
            byName_.try_emplace(source.mName.C_Str(), at);
            for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
                node.edit("children").editItems().emplace_back(sources_.size());
                sources_.push_back(child);
            }
        }
    }

    const Material& materialOf(const aiMesh& mesh) {
        if (mesh.mMaterialIndex >= scene_->mNumMaterials)
            throw ConversionFault("it is damaged: a mesh has no material");
        const auto [known, isNew] = converted_.try_emplace(mesh.mMaterialIndex);
        if (isNew) known->second = materials_.materialOf(*scene_->mMaterials[mesh.mMaterialIndex]);
        return known->second;
    }

    std::vector<const aiMesh*> meshesOf(const aiNode& node) const {
        std::vector<const aiMesh*> meshes;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
            if (index < scene_->mNumMeshes) meshes.push_back(scene_->mMeshes[index]);
        return meshes;
    }

    void addMeshes(std::size_t at) {
        const std::vector<const aiMesh*> meshes = meshesOf(*sources_[at]);
        for (const aiMesh* mesh : meshes) triangles_ += mesh->mNumFaces;
        if (triangles_ > mostModelTriangles)
            throw ConversionFault(fmt::format("it is past the limit of {} triangles", mostModelTriangles));
        const bool isSkinned = std::ranges::any_of(meshes, &aiMesh::HasBones);
        if (const auto shared = sharedMeshes_.find(meshes); shared != sharedMeshes_.end()) {
            nodes_[at].edit("mesh") = shared->second;
            return;
        }
        AssimpSkin skin(byName_, at);
        Value::Array primitives;
        for (const aiMesh* mesh : meshes) {
            Material material = materialOf(*mesh);
            Value primitive = primitiveOfMesh(*mesh, material, file_, *notes_);
            if (primitive.isNull()) continue;
            // The gray that Assimp gives a mesh with no material would darken the colors of its vertices.
            if (material.name == AI_DEFAULT_MATERIAL_NAME && mesh->HasVertexColors(0)) material.color = glm::vec4(1);
            primitive.edit("material") = addGlbMaterial(material, file_);
            if (isSkinned) skin.addInfluences(*mesh, primitive.edit("attributes"), file_);
            primitives.push_back(std::move(primitive));
        }
        if (primitives.empty()) return;
        const std::size_t mesh =
            file_.add("meshes", Value::Object{{"name", nodes_[at]["name"]}, {"primitives", primitives}});
        nodes_[at].edit("mesh") = mesh;
        if (isSkinned)
            nodes_[at].edit("skin") = skin.addTo(file_);
        else
            sharedMeshes_[meshes] = mesh;
    }

    /// An FBX camera looks along its node's +X, so it gets a child that is turned.
    void addCamera(const aiCamera& camera) {
        const auto holder = byName_.find(camera.mName.C_Str());
        // Assimp gave the whole angle up to 5.2, and half of it since.
        const bool isHalf = aiGetVersionMajor() > 5 || aiGetVersionMinor() > 2;
        const float across = camera.mHorizontalFOV * (isHalf ? 2.F : 1.F);
        if (holder == byName_.end() || std::isnan(across) || across <= 0 || across >= 3.1F) return;
        const float aspect = camera.mAspect > 0 && std::isfinite(camera.mAspect) ? camera.mAspect : 16.F / 9;
        const Value lens = Value::Object{
            {"yfov", 2 * std::atan(std::tan(across / 2) / aspect)}, {"aspectRatio", aspect}, {"znear", 0.1}};
        nodes_[holder->second].edit("children").editItems().emplace_back(nodes_.size());
        nodes_.emplace_back(Value::Object{
            {"name", textOfName(camera.mName) + " lens"},
            {"rotation", Value::Array{0, -std::sqrt(0.5), 0, std::sqrt(0.5)}},
            {"camera", file_.add("cameras", Value::Object{{"type", "perspective"}, {"perspective", lens}})}});
    }

    /// The keys of one property, in the file's ticks.
    struct Keys {
        std::size_t node = 0;
        const char* path = nullptr;
        std::map<double, Parts> values;
    };

    template <class Key>
    void gatherKeys(std::size_t node, const char* path, std::span<const Key> keys, std::vector<Keys>& all) const {
        Keys gathered{node, path};
        for (const Key& key : keys)
            if (std::isfinite(key.mTime)) gathered.values[key.mTime] = partsOf(key.mValue);
        // Exporters key every node, and one that only stays at rest must not count as moving.
        const Value::Array& rest = nodes_[node][path].items();
        const auto isAtRest = [&](const std::pair<const double, Parts>& key) {
            const auto isNear = [&](double sign) {
                return std::ranges::equal(key.second, rest, [&](float part, const Value& own) {
                    return std::abs(sign * part - own.number()) < 1e-5 * (1 + std::abs(part));
                });
            };
            return isNear(1) || (rest.size() == 4 && isNear(-1));
        };
        if (!std::ranges::all_of(gathered.values, isAtRest)) all.push_back(std::move(gathered));
    }

    /// The channel is named as its node is, with a star and a number after.
    void gatherMorphKeys(const aiMeshMorphAnim& channel, std::vector<Keys>& all) const {
        const std::string name = channel.mName.C_Str();
        const auto node = byName_.find(name.substr(0, name.rfind('*')));
        if (node == byName_.end() || !nodes_[node->second].find("mesh")) return;
        const std::size_t targets = meshesOf(*sources_[node->second]).front()->mNumAnimMeshes;
        Keys gathered{node->second, "weights"};
        Parts weights(targets);
        for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
            for (unsigned at = 0; at < key.mNumValuesAndWeights; ++at)
                if (key.mValues[at] < targets) weights[key.mValues[at]] = float(key.mWeights[at]);
            if (std::isfinite(key.mTime)) gathered.values[key.mTime] = weights;
        }
        if (targets > 0 && !gathered.values.empty()) all.push_back(std::move(gathered));
    }

    void addClip(const aiAnimation& source) {
        std::vector<Keys> all;
        for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
            const auto node = byName_.find(channel->mNodeName.C_Str());
            if (node == byName_.end()) continue;
            gatherKeys<aiVectorKey>(node->second, "translation", {channel->mPositionKeys, channel->mNumPositionKeys},
                                    all);
            gatherKeys<aiQuatKey>(node->second, "rotation", {channel->mRotationKeys, channel->mNumRotationKeys}, all);
            gatherKeys<aiVectorKey>(node->second, "scale", {channel->mScalingKeys, channel->mNumScalingKeys}, all);
        }
        for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels))
            gatherMorphKeys(*channel, all);
        if (all.empty()) return;
        double start = all.front().values.begin()->first;
        for (const Keys& keys : all) start = std::min(start, keys.values.begin()->first);
        Value clip = Value::Object{{"name", textOfName(source.mName)}};
        for (const Keys& keys : all)
            addChannel(keys, start, source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25, clip);
        file_.add("animations", std::move(clip));
    }

    void addChannel(const Keys& keys, double start, double ticksPerSecond, Value& clip) {
        Parts times;
        Parts values;
        for (const auto& [tick, parts] : keys.values) {
            const auto time = float((tick - start) / ticksPerSecond);
            if (!times.empty() && time <= times.back()) continue;
            times.push_back(time);
            values.insert(values.end(), parts.begin(), parts.end());
        }
        requireFinite(times);
        requireFinite(values);
        const std::size_t width = keys.path == std::string_view("weights") ? 1 : values.size() / times.size();
        const auto [input, isNew] = inputs_.try_emplace(times);
        if (isNew) input->second = file_.addAccessor(times, 1, GlbFile::Use::Time);
        const std::size_t sampler = clip["samplers"].items().size();
        clip.edit("samplers")
            .editItems()
            .emplace_back(Value::Object{{"input", input->second},
                                        {"output", file_.addAccessor(values, width, GlbFile::Use::Key)}});
        clip.edit("channels")
            .editItems()
            .emplace_back(Value::Object{{"sampler", sampler},
                                        {"target", Value::Object{{"node", keys.node}, {"path", keys.path}}}});
    }

    const aiScene* scene_;
    ConversionNotes* notes_;
    AssimpMaterials materials_;
    bool isFbx_;
    GlbFile file_;
    std::vector<const aiNode*> sources_;  ///< Of the first `nodes_`, parents first.
    Value::Array nodes_;
    std::map<std::string, std::size_t> byName_;
    std::map<unsigned, Material> converted_;
    std::map<std::vector<const aiMesh*>, std::size_t> sharedMeshes_;
    std::map<Parts, std::size_t> inputs_;  ///< The accessor of each list of times.
    std::size_t triangles_ = 0;
};

}  // namespace

GlbFile glbOfScene(const aiScene& scene, const std::string& path, ConversionNotes& notes) {
    return SceneConverter(scene, path, notes).run();
}

}  // namespace covey
