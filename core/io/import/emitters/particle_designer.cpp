#include <fmt/format.h>
#include <zlib.h>
#include <algorithm>
#include <array>
#include <map>
#include "core/io/import/emitters/emitter_draft.h"
#include "core/io/import/emitters/property_list.h"

namespace covey {
namespace {

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; });
    return lower;
}

/// Takes gzip or zlib; anything else is passed on as it is.
Result<std::string> unpacked(std::string packed) {
    if (!packed.starts_with("\x1f\x8b") && !packed.starts_with('x')) return packed;
    std::vector<Bytef> in(packed.begin(), packed.end());
    std::vector<Bytef> out(maxEmitterFileBytes + 1);
    z_stream stream{
        .next_in = in.data(), .avail_in = uInt(in.size()), .next_out = out.data(), .avail_out = uInt(out.size())};
    const int status = inflateInit2(&stream, MAX_WBITS + 32) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    inflateEnd(&stream);
    if (stream.avail_out == 0)
        return Problem{"", fmt::format("it unpacks to more than the limit of {} MiB", maxEmitterFileBytes >> 20U)};
    if (status != Z_STREAM_END) return Problem{"", "the data in the file is corrupt"};
    return std::string(out.begin(), out.end() - stream.avail_out);
}

class DesignerReader {
public:
    DesignerReader(const Value& keys, bool isPex) : isPex_(isPex), up_(isPex ? -1 : 1) {
        for (const Value::Member& member : keys.members()) unread_[inLowerCase(member.key)] = &member;
        keys_ = unread_;
    }

    Result<Value> run(const TextureSource& textures) {
        if (!keys_.contains("maxparticles") && !keys_.contains("particlelifespan") && !keys_.contains("emissionrate"))
            return Problem{
                "", "this is not an emitter: it has none of the keys maxParticles, particleLifespan and emissionRate"};
        const double life = readBirths();
        const double type = number("emitterType");
        if (type != 0 && type != 1) draft_.warn("emitterType", "this type is unknown, so it is read as 0, gravity");
        readMotion(type == 1);
        readLook(life);
        readBlend();
        readTexture(textures);
        // 0 is free. With 1, relative, and 2, grouped, the particles go along with what carries the emitter.
        if (number("positionType") != 0) draft_.set("space", "local");
        // These place it on a screen, or name it.
        for (const char* key : {"sourcePositionx", "sourcePositiony", "configName", "absolutePosition"}) at(key);
        if (number("yCoordFlipped", 1) != 1)
            draft_.warn("yCoordFlipped",
                        "this is not carried over; if the effect is upside down, give it a Y scale of -1");
        for (const auto& [key, member] : unread_)
            if (member->value != Value(0)) draft_.warn(member->key, "this is not carried over");
        return draft_.finish();
    }

private:
    const Value& at(std::string_view key) {
        static const Value nothing;
        unread_.erase(inLowerCase(key));
        const auto found = keys_.find(inLowerCase(key));
        return found == keys_.end() ? nothing : found->second->value;
    }
    double number(std::string_view key, double otherwise = 0) { return draft_.numberOf(key, at(key), otherwise); }
    double meters(std::string_view key) { return number(key) / pointsPerMeter; }
    Value color(const std::string& stem, double otherwise) {
        // Braces fix the order of the errors.
        const std::array channels{number(stem + "Red", otherwise), number(stem + "Green", otherwise),
                                  number(stem + "Blue", otherwise), number(stem + "Alpha", otherwise)};
        const auto sized = [&](int channel) {
            return otherwise == 0 ? std::abs(channels.at(channel)) : channels.at(channel);
        };
        return colorValue(sized(0), sized(1), sized(2), sized(3));
    }

    /// Returns the mean lifetime.
    double readBirths() {
        const double life = number("particleLifespan");
        const double variance = std::abs(number("particleLifespanVariance"));
        draft_.setLifetime(life, variance);
        const double mean = std::max((std::max(life - variance, 0.0) + life + variance) / 2, 1e-3);
        const double most = number("maxParticles", 100);
        const double rate = number("emissionRate");
        draft_.set("rate", rate > 0 ? rate : most / (life > 0 ? life : mean));
        if (keys_.contains("maxparticles")) draft_.set("maxParticles", most);
        if (const double duration = number("duration", -1); duration >= 0) draft_.set("duration", duration);
        return mean;
    }

    /// A file holds the keys of both types, and those of the other one do nothing.
    void readMotion(bool isRadial) {
        const double angle = up_ * number("angle");
        const double spread = std::min(2 * std::abs(number("angleVariance")), 360.0);
        const auto range = [&](bool applies, std::string_view field, double middle, double variance) {
            if (applies) draft_.setRange(field, middle, variance);
        };
        range(!isRadial, "speed", meters("speed"), meters("speedVariance"));
        range(!isRadial, "radialAcceleration", meters("radialAcceleration"), meters("radialAccelVariance"));
        range(!isRadial, "tangentialAcceleration", up_ * meters("tangentialAcceleration"),
              meters("tangentialAccelVariance"));
        range(isRadial, "radius", meters("maxRadius"), meters("maxRadiusVariance"));
        // With -1 it keeps its radius.
        const bool converges = isRadial && number("minRadius") != -1;
        range(converges, "endRadius", meters("minRadius"),
              std::min(std::abs(meters("minRadiusVariance")), std::abs(meters("minRadius"))));
        range(isRadial, "orbitSpeed", up_ * number("rotatePerSecond"), number("rotatePerSecondVariance"));
        const Value gravity = Value::Array{meters("gravityx"), up_ * meters("gravityy"), 0};
        const double width = 2 * number("sourcePositionVariancex");
        const double height = 2 * number("sourcePositionVariancey");
        // A radial particle starts on the side opposite to its angle.
        draft_.setDirection(isRadial ? angle + 180 : angle);
        draft_.set(isRadial ? "arc" : "spread", spread);
        if (isRadial) {
            draft_.set("shape", "ring");
            draft_.set("converges", converges);
            draft_.set("speed", 0);
        } else {
            draft_.set("acceleration", gravity);
            draft_.setBox(width, height);
        }
    }

    void readLook(double life) {
        draft_.setRange("size", meters("startParticleSize"), meters("startParticleSizeVariance"));
        const double variance = meters("finishParticleSizeVariance");
        // With -1 it keeps its size.
        if (const double finish = number("finishParticleSize", -1); finish >= 0) {
            draft_.set("sizeOverLife", Value::Array{Value::Array{0, 1}, Value::Array{1, 0}});
            draft_.setRange("growthByEnd", finish / pointsPerMeter, variance);
        }
        draft_.set("colorOverLife",
                   Value::Array{Value::Array{0, color("startColor", 1)}, Value::Array{1, color("finishColor", 1)}});
        draft_.set("colorVariation", color("startColorVariance", 0));
        draft_.set("endColorVariation", color("finishColorVariance", 0));
        draft_.set("colorDrifts", true);

        // The files' rotations are clockwise.
        const double start = -number("rotationStart");
        const double startVariance = number("rotationStartVariance");
        draft_.setRange("rotation", start, startVariance);
        draft_.setRange("spin", (-number("rotationEnd") - start) / life,
                        std::hypot(number("rotationEndVariance"), startVariance) / life);
        if (startVariance != 0)
            draft_.warn("rotationEnd", "particles spin as fast as in the file, but do not all end at this angle");
    }

    void readBlend() {
        const std::pair factors{number("blendFuncSource", 770), number("blendFuncDestination", 771)};
        const std::map<std::pair<double, double>, std::string_view> blends{
            {{770, 1}, "additive"},   {{1, 1}, "additive"},          {{770, 771}, "alpha"},  {{1, 771}, "alpha"},
            {{1, 769}, "screen"},     {{775, 1}, "screen"},          {{774, 0}, "multiply"}, {{0, 768}, "multiply"},
            {{774, 771}, "multiply"}, {{774, 768}, "multiplyTwice"}, {{0, 769}, "subtract"}, {{1, 0}, "replace"}};
        const std::string_view nearest = factors.second == 1 ? "additive" : "alpha";
        draft_.set("blend", blends.contains(factors) ? blends.at(factors) : nearest);
        if (!blends.contains(factors))
            draft_.warn("blendFuncSource", fmt::format(R"(no blend has the factors {} and {}, so "{}" stands in)",
                                                       factors.first, factors.second, nearest));
    }

    void readTexture(const TextureSource& textures) {
        const std::string name = at("textureFileName").text() + at("textureName").text();
        const std::string data = at("textureImageData").text() + at("textureData").text();
        Result<FoundTexture> texture = textures.beside(name);
        if (!texture && !data.empty()) {
            const Result<std::string> bytes =
                unpacked(data.starts_with("\x1f\x8b") || data.starts_with("\x89PNG") ? data : fromBase64(data));
            texture = bytes ? textures.embedded(*bytes) : bytes.problems();
        }
        // Starling, which reads a .pex, keeps a texture's shape. cocos2d draws every texture on a square.
        if (const std::optional<Vec2> pixels = draft_.setSprite(name, texture); pixels && !isPex_)
            draft_.set("aspect", pixels->x / pixels->y);
    }

    std::map<std::string, const Value::Member*> keys_;
    std::map<std::string, const Value::Member*> unread_;
    bool isPex_;
    double up_;  ///< -1 if the file's Y is down.
    EmitterDraft draft_;
};

}  // namespace

Result<Value> readParticleDesigner(const Value& keys, bool isPex, const TextureSource& textures) {
    return DesignerReader(keys, isPex).run(textures);
}

}  // namespace covey
