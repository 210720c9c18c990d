#include "core/io/export/gltf/glb_skeleton.h"

#include <numeric>

#include <fmt/format.h>

namespace covey {
namespace {

/// Adds a share of one value to a blend. Of the two quaternions of a rotation it takes the nearer.
void addShare(std::span<const float> value, float share, bool isRotation, std::vector<float>& blend) {
    blend.resize(std::max(blend.size(), value.size()));
    if (isRotation && std::inner_product(value.begin(), value.end(), blend.begin(), 0.F) < 0) share = -share;
    for (std::size_t at = 0; at < value.size(); ++at) blend[at] += value[at] * share;
}

Trs trsOfNode(const Model::Node& node, const Model::Properties& properties) {
    if (node.matrix) return Trs::of(*node.matrix);
    const auto& [place, turn, scale, weights] = properties;
    return {{place[0], place[1], place[2]},
            glm::normalize(glm::quat(turn[3], turn[0], turn[1], turn[2])),
            {scale[0], scale[1], scale[2]}};
}

std::vector<float> columnsOfAll(std::span<const AffineTransform> transforms) {
    std::vector<float> numbers;
    for (const auto& [x, y, z, origin] : transforms)
        numbers.insert(numbers.end(),
                       {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1});
    return numbers;
}

}  // namespace

bool GlbSkeleton::canPlay(const MeshPrototype& prototype, const std::set<std::uint32_t>& clips) {
    const PosedMesh& mesh = prototype.posedMesh();
    if (!mesh.model || (!clips.empty() && *clips.rbegin() >= mesh.model->clips.size())) return false;
    bool hasSkin = false;
    for (const std::size_t at : mesh.meshNodes) {
        const Model::Node& node = mesh.model->nodes[at];
        // glTF wants joints for every primitive of a skinned node.
        const auto lacksJoints = [](const Model::Primitive& primitive) { return primitive.influences.empty(); };
        if (!node.instances.empty() ||
            (node.skin && std::ranges::any_of(mesh.model->meshes[node.mesh.value_or(0)], lacksJoints)))
            return false;
        hasSkin = hasSkin || node.skin;
    }
    return hasSkin;
}

GlbSkeleton::GlbSkeleton(const MeshPrototype& prototype, GlbFile& file)
    : prototype_(&prototype),
      model_(prototype.posedMesh().model.get()),
      file_(&file),
      nodes_(prototype.posedMesh().posedNodes) {
    for (const std::size_t at : prototype.posedMesh().meshNodes) {
        const Model::Node& node = model_->nodes[at];
        if (node.mesh && !geometries_.contains(*node.mesh)) addGeometry(*node.mesh, node.name);
        if (node.skin && !inverseBinds_.contains(*node.skin))
            inverseBinds_[*node.skin] =
                file.addAccessor(columnsOfAll(model_->skins[*node.skin].inverseBinds), 16, GlbFile::Use::Key);
    }
}

void GlbSkeleton::addGeometry(std::size_t mesh, const std::string& name) {
    GlbGeometry& geometry = geometries_.try_emplace(mesh, name, *file_).first->second;
    for (const Model::Primitive& source : model_->meshes[mesh]) {
        if (source.triangles.empty()) continue;
        Value& primitive = geometry.addPrimitive(
            model_->materials[source.material],
            {source.positions, source.normals, {source.uvs[0], source.uvs[1]}, source.colors}, source.triangles);
        for (std::size_t set = 0; set < source.influences.size(); ++set) {
            auto [joints, weights] = source.influences[set];
            // A joint with no weight must be 0.
            for (std::size_t at = 0; at < joints.size(); ++at) joints[at] *= glm::sign(weights[at]);
            Value& attributes = primitive.edit("attributes");
            attributes.edit(fmt::format("JOINTS_{}", set)) = file_->addVectors<glm::vec4>(joints, GlbFile::Use::Joint);
            attributes.edit(fmt::format("WEIGHTS_{}", set)) = file_->addVectors<glm::vec4>(weights);
        }
        for (auto [positions, normals] : source.morphs) {
            positions.resize(source.positions.size(), Vec3(0));
            Value target = Value::Object{{"POSITION", file_->addVectors<Vec3>(positions, GlbFile::Use::Position)}};
            if (!normals.empty() && primitive["attributes"].find("NORMAL"))
                target.edit("NORMAL") = file_->addVectors<Vec3>(normals);
            primitive.edit("targets").editItems().push_back(std::move(target));
        }
    }
}

std::vector<Model::Properties> GlbSkeleton::poseOf(const InstanceSample& sample) const {
    std::vector<Model::Properties> blend(model_->nodes.size());
    std::vector<Model::Properties> own(model_->nodes.size());
    const auto add = [&](const Model::Clip* clip, float phase, float share) {
        if (share <= 0) return;
        for (const std::size_t at : nodes_) own[at] = model_->nodes[at].rest;
        if (clip)
            for (const std::shared_ptr<const Model::Channel>& channel : clip->channels)
                own[channel->node].at(channel->property) = channel->at(phase * clip->seconds);
        for (const std::size_t at : nodes_)
            for (std::size_t property = 0; property < own[at].size(); ++property)
                addShare(own[at].at(property), share, property == Model::Rotation, blend[at].at(property));
    };
    for (const auto& [clip, phase, weight] : sample.clips)
        if (weight > 0) add(&model_->clips.at(clip), phase, weight);
    add(nullptr, 0, 1 - sample.clips[0].weight - sample.clips[1].weight);
    // A blend of equal values differs from them by rounding, which would give keys to what never moves.
    for (const std::size_t at : nodes_)
        for (std::size_t property = 0; property < blend[at].size(); ++property) {
            const std::vector<float>& rest = model_->nodes[at].rest.at(property);
            const auto isNear = [](float one, float other) {
                return std::abs(one - other) <= 1e-5F * std::abs(other) + 1e-8F;
            };
            if (std::ranges::equal(blend[at].at(property), rest, isNear)) blend[at].at(property) = rest;
        }
    return blend;
}

std::size_t GlbSkeleton::addCopy(const std::string& name, std::span<const TimedSample> samples,
                                 const SampleTimes& sampleTimes,
                                 const std::function<std::size_t(const Material& own)>& materialOf, GlbClip& clip) {
    const std::size_t first = file_->json()["nodes"].items().size();
    std::map<std::size_t, std::size_t> copyOf;
    std::map<std::optional<std::size_t>, Value::Array> childrenOf;
    std::map<std::size_t, GlbGeometry*> geometryOf;
    for (const std::size_t at : nodes_) {
        childrenOf[model_->nodes[at].parent].emplace_back(first + copyOf.size());
        copyOf.emplace(at, first + copyOf.size());
    }
    for (const std::size_t at : prototype_->posedMesh().meshNodes)
        if (GlbGeometry& geometry = geometries_.at(model_->nodes[at].mesh.value_or(0)); !geometry.primitives().empty())
            geometryOf[at] = &geometry;

    std::vector motions(nodes_.size(), GlbMotion(sampleTimes, GlbMotion::Role::Part));
    for (const auto& [moment, sample] : samples) {
        std::vector<Model::Properties> pose = poseOf(sample);
        for (std::size_t place = 0; const std::size_t at : nodes_) {
            std::vector<float>& weights = pose[at][Model::Weights];
            const auto geometry = geometryOf.find(at);
            weights.resize(geometry == geometryOf.end()
                               ? 0
                               : geometry->second->primitives().front().json["targets"].items().size());
            motions[place++].add(moment, trsOfNode(model_->nodes[at], pose[at]), weights, false);
        }
    }

    std::map<std::size_t, std::size_t> skins;
    for (const auto& [skin, inverseBinds] : inverseBinds_) {
        Value::Array joints;
        for (const std::size_t joint : model_->skins[skin].joints) joints.emplace_back(copyOf.at(joint));
        skins[skin] = file_->add(
            "skins", Value::Object{{"name", name}, {"inverseBindMatrices", inverseBinds}, {"joints", joints}});
    }
    for (std::size_t place = 0; const std::size_t at : nodes_) {
        const Model::Node& source = model_->nodes[at];
        Value node = Value::Object{{"name", source.name}};
        if (childrenOf.contains(at)) node.edit("children") = childrenOf[at];
        if (geometryOf.contains(at)) node.edit("mesh") = geometryOf[at]->meshWith(materialOf);
        if (geometryOf.contains(at) && source.skin) node.edit("skin") = skins.at(*source.skin);
        clip.addNode(std::move(node), std::move(motions[place++]));
    }
    GlbMotion fit(sampleTimes, GlbMotion::Role::Part);
    fit.add(0, Trs::of(prototype_->fix()), {}, false);
    return clip.addNode(Value::Object{{"name", name + " model"}, {"children", childrenOf[std::nullopt]}},
                        std::move(fit));
}

}  // namespace covey
