#include <algorithm>
#include <set>

#include <glm/trigonometric.hpp>

#include "core/assets/clip_roles.h"
#include "core/assets/gltf/gltf_json.h"
#include "core/assets/gltf/gltf_materials.h"
#include "core/assets/gltf/gltf_meshes.h"

namespace covey {
namespace {

/// A 4 by 4 matrix, column by column.
template <class Number>
AffineTransform placementOfMatrix(const Number* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

std::string freeName(const std::string& wanted, std::string_view kind, std::size_t number,
                     std::set<std::string>& taken) {
    std::string name = wanted.empty() || wanted == "*" ? fmt::format("{} {}", kind, number) : wanted;
    while (!taken.insert(name).second) name += fmt::format(" ({})", number);
    return name;
}

/// From a flat list of times and values. Keys that are out of order are left out.
std::vector<Vec2> lensKeysOf(const tinygltf::Value& list, float least, float most) {
    std::vector<Vec2> keys;
    for (int at = 0; std::cmp_less(at + 1, list.ArrayLen()); at += 2)
        if (const float time = numberOr(list.Get(at), -1);
            time <= 1e5F && time > (keys.empty() ? -1e-9F : keys.back().x) && list.Get(at + 1).IsNumber())
            keys.emplace_back(time, std::clamp(numberOr(list.Get(at + 1), least), least, most));
    return keys;
}

Model::Lens lensOf(const tinygltf::Camera& camera) {
    const bool isFlat = camera.type == "orthographic";
    const float least = isFlat ? 1e-3F : 1;
    const float most = isFlat ? 1e9F : 170;
    const double height = isFlat ? 2 * camera.orthographic.ymag : glm::degrees(camera.perspective.yfov);
    Model::Lens lens{isFlat, float(std::clamp<double>(height, least, most)),
                     lensKeysOf(memberOf(camera.extras, "coveyOpenings"), least, most),
                     lensKeysOf(memberOf(camera.extras, "coveyFocuses"), 0.01F, 1e6F),
                     lensKeysOf(memberOf(camera.extras, "coveyApertures"), 0.01F, 1000)};
    if (!lens.heights.empty()) lens.height = lens.heights.front().y;
    lens.shot = vectorOr(memberOf(camera.extras, "coveyShot"), glm::vec4(0));
    return lens;
}

/// The positions of the model's clips: those that suit a thing that stays where it is come first, and single acts last.
std::vector<std::size_t> calmestFirst(const Model& model) {
    std::vector<std::string> names(model.clips.size());
    std::ranges::transform(model.clips, names.begin(), &Model::Clip::name);
    const ClipRoles roles = ClipRoles::of(names);
    std::vector<std::size_t> order;
    for (const std::optional<std::size_t> clip :
         {roles.idle, roles.fly, roles.swim, roles.other, roles.walk, roles.run})
        if (clip) order.push_back(*clip);
    const std::set<std::size_t> withRoles(order.begin(), order.end());
    for (std::size_t at = 0; at < names.size(); ++at)
        if (!withRoles.contains(at)) order.push_back(at);
    return order;
}

/// Blender writes a clip for each thing that moves in a set, and a character's clips are alternatives.
Model::Clip clipOfAll(const Model& model) {
    // Joints that belong together go by the joint at the top of their skeleton.
    std::vector<std::size_t> skeletonOf(model.nodes.size());
    for (const std::size_t at : model.parentsFirst) {
        const std::optional<std::size_t> parent = model.nodes[at].parent;
        skeletonOf[at] = parent && model.nodes[*parent].isJoint ? skeletonOf[*parent] : at;
    }
    std::map<std::size_t, std::size_t> clipOfSkeleton;
    for (const std::size_t clip : calmestFirst(model))
        for (const std::shared_ptr<const Model::Channel>& channel : model.clips[clip].channels)
            if (model.nodes[channel->node].isJoint) clipOfSkeleton.try_emplace(skeletonOf[channel->node], clip);

    Model::Clip all;
    std::set<std::pair<std::size_t, Model::Property>> played;
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip)
        for (const std::shared_ptr<const Model::Channel>& channel : model.clips[clip].channels) {
            if (model.nodes[channel->node].isJoint && clipOfSkeleton[skeletonOf[channel->node]] != clip) continue;
            if (!played.emplace(channel->node, channel->property).second) continue;
            all.channels.push_back(channel);
            all.seconds = std::max(all.seconds, channel->times.back());
        }
    return all;
}

class GltfReader {
public:
    GltfReader(const GltfFile& file, Model& model) : file_(file), model_(&model) {}

    /// Returns the warnings.
    Problems run() {
        model_->generator = file_->asset.generator;
        for (const tinygltf::Material& material : file_->materials) addMaterial(material);
        // The specification's, for a primitive that names none.
        model_->materials.push_back({.name = "Default", .metalness = 1, .isDoubleSided = false});
        uvSets_.emplace_back();
        for (const std::string& extension : file_->extensionsUsed)
            if (const std::string loss = lossFromExtension(extension); !loss.empty()) warnings_.insert(loss);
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
    void addMesh(const tinygltf::Mesh& mesh) {
        std::vector<Model::Primitive>& primitives = model_->meshes.emplace_back();
        for (const tinygltf::Primitive& source : mesh.primitives) {
            if (source.mode < TINYGLTF_MODE_TRIANGLES || !source.attributes.contains("POSITION")) {
                warnings_.insert("points and lines are left out");
                continue;
            }
            const std::size_t material = source.material < 0
                                             ? file_->materials.size()
                                             : checkedIndex(source.material, file_->materials, "material");
            primitives.push_back(primitiveOf(file_, source, uvSets_[material], budget_));
            primitives.back().material = material;
        }
    }

    void addMaterial(const tinygltf::Material& source) {
        GltfMaterial read = materialOf(file_, source, warnings_);
        if (source.name.empty()) read.material.name = fmt::format("Material {}", model_->materials.size());
        model_->materials.push_back(std::move(read.material));
        uvSets_.push_back(std::move(read.uvSets));
    }

    Model::Lamp lampOf(int index) const {
        using enum Model::Lamp::Type;
        const tinygltf::Light& light = file_->lights[checkedIndex(index, file_->lights, "light")];
        const std::vector<float> color = floatsOr(light.color, {1, 1, 1});
        const Model::Lamp::Type local = light.type == "spot" ? Spot : Point;
        return {light.type == "directional" ? Directional : local,
                glm::clamp(Vec3(color[0], color[1], color[2]), 0.F, 1.F), float(std::clamp(light.intensity, 0.0, 1e12)),
                float(std::clamp(2 * glm::degrees(light.spot.outerConeAngle), 1.0, 180.0))};
    }

    void addNode(const tinygltf::Node& source) {
        Model::Node node{freeName(source.name, "Node", model_->nodes.size(), nodeNames_),
                         std::nullopt,
                         {floatsOr(source.translation, {0, 0, 0}), floatsOr(source.rotation, {0, 0, 0, 1}),
                          floatsOr(source.scale, {1, 1, 1})}};
        if (source.matrix.size() == 16)
            node.matrix = placementOfMatrix(floatsOr(source.matrix, std::vector<float>(16)).data());
        if (source.mesh >= 0) {
            const std::size_t mesh = checkedIndex(source.mesh, file_->meshes, "mesh");
            const std::vector<double>& weights = source.weights.empty() ? file_->meshes[mesh].weights : source.weights;
            node.mesh = mesh;
            node.rest[Model::Weights] = floatsOr(weights, std::vector<float>(weights.size()));
        }
        if (source.skin >= 0) node.skin = checkedIndex(source.skin, file_->skins, "skin");
        if (source.camera >= 0)
            node.lens = lensOf(file_->cameras[checkedIndex(source.camera, file_->cameras, "camera")]);
        if (const int light = integerOr(memberOf(memberOf(source.extensions, "KHR_lights_punctual"), "light"), -1);
            light >= 0)
            node.lamp = lampOf(light);
        node.instances = instancesOf(file_, source, budget_);
        model_->nodes.push_back(std::move(node));
    }

    void linkNodes() {
        std::vector<Model::Node>& nodes = model_->nodes;
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            nodes[at].isLeaf = file_->nodes[at].children.empty();
            for (const int child : file_->nodes[at].children)
                if (std::exchange(nodes[checkedIndex(child, nodes, "node")].parent, at))
                    throw GltfFault(fmt::format("node {} has two parents", child));
        }
        std::vector<std::size_t>& order = model_->parentsFirst;
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            nodes[at].isInScene = file_->scenes.empty();
            if (!nodes[at].parent) order.push_back(at);
        }
        if (!file_->scenes.empty())
            for (const int root :
                 file_->scenes[checkedIndex(std::max(file_->defaultScene, 0), file_->scenes, "scene")].nodes)
                nodes[checkedIndex(root, nodes, "node")].isInScene = true;
        for (std::size_t done = 0; done < order.size(); ++done) {
            const std::size_t parent = order[done];
            for (const int child : file_->nodes[parent].children) {
                order.push_back(std::size_t(child));
                // Some exporters list a node in the scene, and not the one above it.
                nodes[order.back()].isInScene |= nodes[parent].isInScene;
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
            skin.joints.push_back(checkedIndex(joint, model_->nodes, "node"));
            model_->nodes[skin.joints.back()].isJoint = true;
        }
    }

    void checkUses() const {
        std::size_t corners = 0;
        for (const Model::Node& node : model_->nodes) {
            if (!node.mesh) continue;
            for (const Model::Primitive& primitive : model_->meshes[*node.mesh]) {
                corners += std::max(primitive.triangles.size(), primitive.positions.size()) *
                           std::max<std::size_t>(node.instances.size(), 1);
                if (corners > 3 * mostModelTriangles)
                    throw GltfFault(fmt::format("it is past the limit of {} triangles", mostModelTriangles));
                if (const std::optional<std::size_t> skin = node.skin) checkJoints(primitive, model_->skins[*skin]);
            }
        }
    }

    static void checkJoints(const Model::Primitive& primitive, const Model::Skin& skin) {
        for (const Model::Influences& four : primitive.influences)
            for (const glm::vec4 joints : four.joints)
                for (int part = 0; part < 4; ++part)
                    checkedIndex(int(std::clamp(joints[part], -1.F, 1e9F)), skin.joints, "joint");
    }

    std::shared_ptr<const Model::Channel> channelOf(const tinygltf::Animation& clip,
                                                    const tinygltf::AnimationChannel& source) {
        constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
        const auto property = Model::Property(std::ranges::find(paths, source.target_path) - paths.begin());
        if (property >= paths.size() || source.target_node < 0) return nullptr;
        const tinygltf::AnimationSampler& sampler =
            clip.samplers[checkedIndex(source.sampler, clip.samplers, "sampler")];
        using enum Model::Channel::Curve;
        const std::size_t width = std::array<std::size_t, 4>{3, 4, 3, 1}.at(property);
        Model::Channel channel{checkedIndex(source.target_node, model_->nodes, "node"), property,
                               sampler.interpolation == "STEP" ? Step : Linear, file_.numbers(sampler.input, 1),
                               file_.numbers(sampler.output, width)};
        if (sampler.interpolation == "CUBICSPLINE") channel.curve = Cubic;
        budget_.spend(double((channel.times.size() + channel.values.size()) * sizeof(float)));
        const std::size_t expected = channel.times.size() * width * (channel.curve == Cubic ? 3 : 1);
        if (property == Model::Weights ? channel.values.size() % expected != 0 : channel.values.size() != expected)
            throw GltfFault(fmt::format("the clip \"{}\" has more times than values, or fewer", clip.name));
        if (!std::ranges::is_sorted(channel.times) || channel.times.front() < 0 || channel.times.back() > 1e5)
            throw GltfFault(fmt::format("the times of the clip \"{}\" are out of order or of range", clip.name));
        return std::make_shared<const Model::Channel>(std::move(channel));
    }

    void addClips() {
        if (file_->animations.empty()) return;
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
            }
        }
        model_->clips.insert(model_->clips.begin(), clipOfAll(*model_));
    }

    const GltfFile&
        file_;  // NOLINT(cppcoreguidelines-avoid-const-or-ref-data-members): its arrow reaches the parsed file.
    Model* model_;
    std::set<std::string> nodeNames_;
    std::set<std::string> warnings_;
    std::vector<std::vector<int>> uvSets_;  ///< By material.
    UnpackBudget budget_;
};

Loaded<Model> readModel(const std::string& path, AssetReader& reader) {
    auto model = std::make_shared<Model>();
    try {
        Problems warnings = GltfReader(GltfFile(path, reader), *model).run();
        return {std::move(model), std::move(warnings)};
    } catch (const GltfFault& fault) {
        return Problem{"", fault.what()};
    } catch (const std::bad_alloc&) {
        return Problem{"", "there is not enough memory to read this file"};
    }
}

}  // namespace

Loaded<Model> modelFile(AssetStore& assets, const std::string& path) { return assets.file<Model>(path, readModel); }

std::vector<std::string> sidecarsOf(AssetStore& assets, const std::string& path) {
    const auto named = assets.file<std::vector<std::string>>(path, GltfFile::filesNamedBy);
    return named ? **named : std::vector<std::string>();
}

}  // namespace covey
