#include <algorithm>
#include <numeric>
#include <set>

#include <glm/trigonometric.hpp>

#include "core/assets/gltf/gltf_file.h"

namespace covey {
namespace {

/// A 4 by 4 matrix, column by column.
template <class Number>
AffineTransform placementOfMatrix(const Number* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

std::vector<float> floatsOr(const std::vector<double>& given, std::vector<float> fallback) {
    if (given.size() != fallback.size()) return fallback;
    std::ranges::transform(given, fallback.begin(), [](double value) { return float(std::clamp(value, -1e9, 1e9)); });
    return fallback;
}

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

std::string freeName(const std::string& wanted, std::string_view kind, std::size_t number,
                     std::set<std::string>& taken) {
    std::string name = wanted.empty() || wanted == "*" ? fmt::format("{} {}", kind, number) : wanted;
    while (!taken.insert(name).second) name += fmt::format(" ({})", number);
    return name;
}

class GltfReader {
public:
    GltfReader(const GltfFile& file, Model& model) : file_(file), model_(&model) {}

    /// Returns the warnings.
    Problems run() {
        for (const tinygltf::Material& material : file_->materials) model_->materials.push_back(materialOf(material));
        model_->materials.push_back({"Default", {0.8, 0.8, 0.8, 1}});
        for (const tinygltf::Mesh& mesh : file_->meshes) addMesh(mesh);
        for (const tinygltf::Node& node : file_->nodes) addNode(node);
        linkNodes();
        for (const tinygltf::Skin& skin : file_->skins) addSkin(skin);
        checkUses();
        addClips();
        Problems warnings;
        for (const std::string& text : warnings_) warnings.push_back({"", text, Severity::Warning});
        return warnings;
    }

private:
    Material materialOf(const tinygltf::Material& source) {
        const std::vector<float> color = floatsOr(source.pbrMetallicRoughness.baseColorFactor, {1, 1, 1, 1});
        const std::vector<float> glow =
            floatsOr(source.emissiveTexture.index < 0 ? source.emissiveFactor : std::vector<double>(), {0, 0, 0});
        Material material{.name = source.name,
                          .color = {color[0], color[1], color[2], color[3]},
                          .emission = {glow[0], glow[1], glow[2]},
                          .alpha = source.alphaMode == "OPAQUE" ? Material::Alpha::Opaque : Material::Alpha::Mask};
        if (source.alphaMode == "BLEND")
            warnings_.insert("see-through materials are drawn solid, and cut out where they are nearly clear");
        const int texture = source.pbrMetallicRoughness.baseColorTexture.index;
        const int image =
            texture < 0 ? -1 : file_->textures[GltfFile::checked(texture, file_->textures, "texture")].source;
        if (image >= 0) material.textures[Material::BaseColor].image = file_.image(image);
        if (image >= 0 && !material.textures[Material::BaseColor].image) {
            const std::string& uri = file_->images[std::size_t(image)].uri;
            warnings_.insert(
                fmt::format("the texture \"{:.200}\" is missing{}", uri, pathCaseHint(file_.folder() + '/' + uri)));
        }
        return material;
    }

    template <class Vector>
    std::vector<Vector> attribute(const std::map<std::string, int>& attributes, const std::string& name,
                                  std::size_t count) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return {};
        std::vector<Vector> values = file_.vectors<Vector>(found->second);
        if (count > 0 && values.size() != count)
            throw GltfFault(fmt::format("a mesh has {} vertices, and {} of {}", count, values.size(), name));
        spend(values.size() * sizeof(Vector));
        return values;
    }

    /// Accessors can be used many times over, so a small file could otherwise fill the memory.
    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > mostModelBytes)
            throw GltfFault(fmt::format("unpacked, it is past the limit of {} MiB", mostModelBytes >> 20U));
    }

    void addMesh(const tinygltf::Mesh& mesh) {
        std::vector<Model::Primitive>& primitives = model_->meshes.emplace_back();
        for (const tinygltf::Primitive& source : mesh.primitives) {
            if (source.mode < TINYGLTF_MODE_TRIANGLES || !source.attributes.contains("POSITION"))
                warnings_.insert("points and lines are left out");
            else
                primitives.push_back(primitiveOf(source));
        }
    }

    Model::Primitive primitiveOf(const tinygltf::Primitive& source) {
        Model::Primitive made{attribute<Vec3>(source.attributes, "POSITION", 0)};
        const std::size_t count = made.positions.size();
        made.material = source.material < 0 ? file_->materials.size()
                                            : GltfFile::checked(source.material, file_->materials, "material");
        const int uvSet =
            source.material < 0 ? 0 : file_->materials[made.material].pbrMetallicRoughness.baseColorTexture.texCoord;
        made.normals = attribute<Vec3>(source.attributes, "NORMAL", count);
        made.uvs = attribute<Vec2>(source.attributes, fmt::format("TEXCOORD_{}", uvSet), count);
        made.colors = attribute<glm::vec4>(source.attributes, "COLOR_0", count);
        made.weights = attribute<glm::vec4>(source.attributes, "WEIGHTS_0", count);
        made.joints = attribute<glm::vec4>(source.attributes, "JOINTS_0", count);
        if (made.joints.size() != made.weights.size())
            throw GltfFault("a mesh has joints without weights, or weights without joints");
        for (const std::map<std::string, int>& target : source.targets)
            made.morphs.push_back(
                {attribute<Vec3>(target, "POSITION", count), attribute<Vec3>(target, "NORMAL", count)});
        std::vector<std::uint32_t> corners(count);
        std::iota(corners.begin(), corners.end(), 0);
        made.triangles = asTriangles(source.indices < 0 ? corners : file_.indices(source.indices), source.mode);
        spend(made.triangles.size() * sizeof(std::uint32_t));
        for (const std::uint32_t corner : made.triangles)
            if (corner >= count)
                throw GltfFault(fmt::format("an index is out of range: a triangle names vertex {}, and its mesh has {}",
                                            corner, count));
        return made;
    }

    void addNode(const tinygltf::Node& source) {
        Model::Node node{freeName(source.name, "Node", model_->nodes.size(), nodeNames_),
                         std::nullopt,
                         {floatsOr(source.translation, {0, 0, 0}), floatsOr(source.rotation, {0, 0, 0, 1}),
                          floatsOr(source.scale, {1, 1, 1})}};
        if (source.matrix.size() == 16)
            node.matrix = placementOfMatrix(floatsOr(source.matrix, std::vector<float>(16)).data());
        if (source.mesh >= 0) {
            const std::size_t mesh = GltfFile::checked(source.mesh, file_->meshes, "mesh");
            const std::vector<double>& weights = source.weights.empty() ? file_->meshes[mesh].weights : source.weights;
            node.mesh = mesh;
            node.rest[Model::Weights] = floatsOr(weights, std::vector<float>(weights.size()));
        }
        if (source.skin >= 0) node.skin = GltfFile::checked(source.skin, file_->skins, "skin");
        if (source.camera >= 0) {
            const tinygltf::Camera& camera = file_->cameras[GltfFile::checked(source.camera, file_->cameras, "camera")];
            const bool isFlat = camera.type == "orthographic";
            node.lens = {isFlat, float(isFlat ? std::clamp(2 * camera.orthographic.ymag, 1e-3, 1e9)
                                              : std::clamp(glm::degrees(camera.perspective.yfov), 1.0, 170.0))};
        }
        if (source.extensions.contains("KHR_lights_punctual")) warnings_.insert("lights are left out");
        model_->nodes.push_back(std::move(node));
    }

    void linkNodes() {
        std::vector<Model::Node>& nodes = model_->nodes;
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            nodes[at].isLeaf = file_->nodes[at].children.empty();
            for (const int child : file_->nodes[at].children)
                if (std::exchange(nodes[GltfFile::checked(child, nodes, "node")].parent, at))
                    throw GltfFault(fmt::format("node {} has two parents", child));
        }
        std::vector<std::size_t>& order = model_->parentsFirst;
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            nodes[at].isInScene = file_->scenes.empty();
            if (!nodes[at].parent) order.push_back(at);
        }
        if (!file_->scenes.empty())
            for (const int root :
                 file_->scenes[GltfFile::checked(std::max(file_->defaultScene, 0), file_->scenes, "scene")].nodes)
                nodes[GltfFile::checked(root, nodes, "node")].isInScene = true;
        for (std::size_t done = 0; done < order.size(); ++done) {
            const std::size_t parent = order[done];
            for (const int child : file_->nodes[parent].children) {
                order.push_back(std::size_t(child));
                nodes[order.back()].isInScene = nodes[parent].isInScene;
            }
        }
        if (order.size() < nodes.size()) throw GltfFault("its nodes make a cycle");
    }

    void addSkin(const tinygltf::Skin& source) {
        Model::Skin& skin = model_->skins.emplace_back();
        const std::vector<float> binds =
            source.inverseBindMatrices < 0 ? std::vector<float>() : file_.numbers(source.inverseBindMatrices, 16);
        for (const int joint : source.joints) {
            const std::size_t first = 16 * skin.joints.size();
            skin.inverseBinds.push_back(first < binds.size() ? placementOfMatrix(&binds[first]) : AffineTransform{});
            skin.joints.push_back(GltfFile::checked(joint, model_->nodes, "node"));
            model_->nodes[skin.joints.back()].isJoint = true;
        }
    }

    void checkUses() const {
        std::size_t corners = 0;
        for (const Model::Node& node : model_->nodes) {
            if (!node.mesh) continue;
            for (const Model::Primitive& primitive : model_->meshes[*node.mesh]) {
                corners += std::max(primitive.triangles.size(), primitive.positions.size());
                if (corners > 3 * mostModelTriangles)
                    throw GltfFault(fmt::format("it is past the limit of {} triangles", mostModelTriangles));
                if (const std::optional<std::size_t> skin = node.skin) checkJoints(primitive, model_->skins[*skin]);
            }
        }
    }

    static void checkJoints(const Model::Primitive& primitive, const Model::Skin& skin) {
        for (const glm::vec4 joints : primitive.joints)
            for (int part = 0; part < 4; ++part)
                GltfFile::checked(int(std::clamp(joints[part], -1.F, 1e9F)), skin.joints, "joint");
    }

    std::shared_ptr<const Model::Channel> channelOf(const tinygltf::Animation& clip,
                                                    const tinygltf::AnimationChannel& source) {
        constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
        const auto property = Model::Property(std::ranges::find(paths, source.target_path) - paths.begin());
        if (property >= paths.size() || source.target_node < 0) return nullptr;
        const tinygltf::AnimationSampler& sampler =
            clip.samplers[GltfFile::checked(source.sampler, clip.samplers, "sampler")];
        using enum Model::Channel::Curve;
        const std::size_t width = std::array<std::size_t, 4>{3, 4, 3, 1}.at(property);
        Model::Channel channel{GltfFile::checked(source.target_node, model_->nodes, "node"), property,
                               sampler.interpolation == "STEP" ? Step : Linear, file_.numbers(sampler.input, 1),
                               file_.numbers(sampler.output, width)};
        if (sampler.interpolation == "CUBICSPLINE") channel.curve = Cubic;
        spend((channel.times.size() + channel.values.size()) * sizeof(float));
        const std::size_t expected = channel.times.size() * width * (channel.curve == Cubic ? 3 : 1);
        if (property == Model::Weights ? channel.values.size() % expected != 0 : channel.values.size() != expected)
            throw GltfFault(fmt::format("the clip \"{}\" has more times than values, or fewer", clip.name));
        if (!std::ranges::is_sorted(channel.times) || channel.times.front() < 0 || channel.times.back() > 1e5)
            throw GltfFault(fmt::format("the times of the clip \"{}\" are out of order or of range", clip.name));
        return std::make_shared<const Model::Channel>(std::move(channel));
    }

    void addClips() {
        if (file_->animations.empty()) return;
        Model::Clip all;
        std::set<std::pair<std::size_t, Model::Property>> played;
        std::set<std::string> names;
        for (const tinygltf::Animation& source : file_->animations) {
            Model::Clip& clip =
                model_->clips.emplace_back(Model::Clip{freeName(source.name, "Clip", model_->clips.size(), names)});
            for (const tinygltf::AnimationChannel& written : source.channels) {
                const std::shared_ptr<const Model::Channel> channel = channelOf(source, written);
                if (!channel) continue;
                clip.channels.push_back(channel);
                clip.seconds = std::max(clip.seconds, channel->times.back());
                Model::Node& node = model_->nodes[channel->node];
                node.isMoved = node.isMoved || (channel->property != Model::Weights && !node.isJoint);
                if (!played.emplace(channel->node, channel->property).second) continue;
                all.channels.push_back(channel);
                all.seconds = std::max(all.seconds, channel->times.back());
            }
        }
        model_->clips.insert(model_->clips.begin(), std::move(all));
    }

    const GltfFile&
        file_;  // NOLINT(cppcoreguidelines-avoid-const-or-ref-data-members): its arrow reaches the parsed file.
    Model* model_;
    std::set<std::string> nodeNames_;
    std::set<std::string> warnings_;
    std::size_t spent_ = 0;
};

Loaded<Model> readModel(const std::string& path, AssetReader& reader) {
    auto model = std::make_shared<Model>();
    try {
        Problems warnings = GltfReader(GltfFile(path, reader), *model).run();
        return {std::move(model), std::move(warnings)};
    } catch (const GltfFault& fault) {
        return Problem{"", fault.what()};
    }
}

}  // namespace

Loaded<Model> modelFile(AssetStore& assets, const std::string& path) { return assets.file<Model>(path, readModel); }

std::vector<std::string> sidecarsOf(AssetStore& assets, const std::string& path) {
    const auto named = assets.file<std::vector<std::string>>(path, GltfFile::filesNamedBy);
    return named ? **named : std::vector<std::string>();
}

}  // namespace covey
