#include "core/io/export/gltf/glb_clip.h"

#include <array>

namespace covey {

void GlbKeys::add(std::size_t moment, std::span<const float> value, bool steps) {
    width_ = value.size();
    const auto time = float(sampleTimes_->secondsOf(moment));
    if (steps && !times_.empty() && !std::ranges::equal(value, last())) {
        // A channel cannot be linear and stepped by turns, so a step is a very short ramp. It ends before the moment,
        // or a player whose clock rounds down would show a part of it.
        const auto before = float(sampleTimes_->secondsOf(moment - 1));
        const float end = std::min(glm::mix(before, time, 0.98F), std::nextafter(time, before));
        const float start = std::min(glm::mix(before, time, 0.979F), std::nextafter(end, before));
        if (start > times_.back()) {
            const std::vector<float> held(last().begin(), last().end());
            push(start, held);
            push(end, value);
        }
    }
    push(time, value);
}

void GlbKeys::push(float time, std::span<const float> value) {
    // A run of equal values needs only its ends.
    if (times_.size() >= 2 && std::ranges::equal(value, last()) && std::ranges::equal(value, at(times_.size() - 2))) {
        times_.back() = time;
        return;
    }
    times_.push_back(time);
    values_.insert(values_.end(), value.begin(), value.end());
}

void GlbMotion::add(std::size_t moment, const Trs& trs, std::span<const float> weights, bool hasJumped) {
    const bool steps = hasJumped || moment > next_;
    hideUntil(moment);
    glm::vec4 turn(trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w);
    if (next_ > 0) {
        // Of the two quaternions of a rotation, the nearer to the last, so that no player turns the long way round.
        const std::span<const float> last = keys_[Rotation].last();
        if (glm::dot(turn, glm::vec4(last[0], last[1], last[2], last[3])) < 0) turn = -turn;
    }
    keys_[Translation].add(moment, {&trs.position.x, 3}, steps);
    keys_[Rotation].add(moment, {&turn.x, 4}, steps);
    keys_[Scale].add(moment, {&trs.scale.x, 3}, steps);
    if (!weights.empty()) keys_[Weights].add(moment, weights, steps);
    next_ = moment + 1;
}

void GlbMotion::hideUntil(std::size_t end) {
    if (isPart_) return;
    constexpr std::array<float, 3> nothing{};
    if (end > next_) keys_[Scale].add(next_, nothing, true);
    if (end > next_ + 1) keys_[Scale].add(end - 1, nothing);
}

std::size_t GlbClip::addNode(Value node, GlbMotion motion) {
    constexpr std::array paths{"translation", "rotation", "scale", "weights"};
    motion.hideUntil(motion.sampleTimes_->count());
    const std::size_t index = file_->json()["nodes"].items().size();
    for (std::size_t property = 0; property < paths.size(); ++property) {
        const GlbKeys& keys = motion.keys_[property];
        if (keys.times().empty()) continue;
        node.edit(paths.at(property)) = listOf(keys.at(0));
        if (!keys.isStill())
            addChannel(Value::Object{{"node", index}, {"path", paths.at(property)}}, keys,
                       property == GlbMotion::Weights);
    }
    return file_->add("nodes", std::move(node));
}

void GlbClip::addPointer(const std::string& pointer, const GlbKeys& keys) {
    if (keys.isStill()) return;
    Value target = Value::Object{{"path", "pointer"}};
    file_->extend(target, "KHR_animation_pointer").edit("pointer") = pointer;
    addChannel(std::move(target), keys, false);
}

void GlbClip::addChannel(Value target, const GlbKeys& keys, bool areWeights) {
    const auto [times, isNew] = times_.try_emplace(keys.times());
    if (isNew) times->second = file_->addAccessor(keys.times(), 1, GlbFile::Use::Time);
    const std::size_t values = areWeights ? file_->addAccessor(keys.values(), 1, GlbFile::Use::Weight)
                                          : file_->addAccessor(keys.values(), keys.at(0).size(), GlbFile::Use::Key);
    channels_.emplace_back(Value::Object{{"sampler", samplers_.size()}, {"target", std::move(target)}});
    samplers_.emplace_back(Value::Object{{"input", times->second}, {"output", values}});
}

void GlbClip::finish() {
    if (channels_.empty()) return;
    Value clip = Value::Object{{"name", "Bake"}};
    clip.edit("samplers") = std::move(samplers_);
    clip.edit("channels") = std::move(channels_);
    file_->add("animations", std::move(clip));
}

}  // namespace covey
