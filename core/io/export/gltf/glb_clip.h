#pragma once

#include <map>
#include <span>

#include "core/io/export/bake/bake_range.h"
#include "core/io/export/bake/trs.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// The keys of one property of a node, between which it changes linearly.
class GlbKeys {
public:
    explicit GlbKeys(const SampleTimes& sampleTimes) : sampleTimes_(&sampleTimes) {}

    /// Moments must rise. With `steps`, the last value holds until just before this moment.
    void add(std::size_t moment, std::span<const float> value, bool steps = false);

    /// Whether it never changes.
    bool isStill() const { return times_.size() <= 2 && (times_.empty() || std::ranges::equal(at(0), last())); }
    std::span<const float> at(std::size_t key) const { return std::span(values_).subspan(key * width_, width_); }
    std::span<const float> last() const { return at(times_.size() - 1); }
    const std::vector<float>& times() const { return times_; }
    const std::vector<float>& values() const { return values_; }

private:
    void push(float time, std::span<const float> value);

    const SampleTimes* sampleTimes_;
    std::size_t width_ = 0;
    std::vector<float> times_;
    std::vector<float> values_;
};

/// How a node moves. Unless it is a part of another, it is scaled to zero at the moments that it is not given.
class GlbMotion {
public:
    enum class Role : std::uint8_t { Whole, Part };

    explicit GlbMotion(const SampleTimes& sampleTimes, Role role = Role::Whole)
        : sampleTimes_(&sampleTimes), isPart_(role == Role::Part), keys_(4, GlbKeys(sampleTimes)) {}

    /// Moments must rise. `weights` are those of its morph targets, if it has any.
    void add(std::size_t moment, const Trs& trs, std::span<const float> weights, bool hasJumped);

private:
    friend class GlbClip;
    enum Property : std::uint8_t { Translation, Rotation, Scale, Weights };

    /// From the moment after the last that it was given, up to this one.
    void hideUntil(std::size_t end);

    const SampleTimes* sampleTimes_;
    bool isPart_;
    std::vector<GlbKeys> keys_;  ///< By Property.
    std::size_t next_ = 0;       ///< The moment after the last that it was given.
};

/// The file's one animation.
class GlbClip {
public:
    explicit GlbClip(GlbFile& file) : file_(&file) {}

    /// Adds the node as it is at the first moment, and a channel for each property that changes. Returns its index.
    std::size_t addNode(Value node, GlbMotion motion);
    /// A channel of KHR_animation_pointer, if the value changes. `pointer` is its place in the file's JSON.
    void addPointer(const std::string& pointer, const GlbKeys& keys);
    void finish();

private:
    void addChannel(Value target, const GlbKeys& keys, bool areWeights);

    GlbFile* file_;
    Value::Array samplers_;
    Value::Array channels_;
    std::map<std::vector<float>, std::size_t> times_;  ///< Their accessors, which most channels share.
};

}  // namespace covey
