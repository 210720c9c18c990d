#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <glm/vec4.hpp>
#include <numbers>
#include <set>
#include "core/base/math/curve.h"
#include "core/io/import/emitters/emitter_draft.h"
#include "core/io/import/emitters/keyed_archive.h"
#include "core/io/import/emitters/property_list.h"
#include "core/schema/fields/codec.h"
#include "core/schema/fields/value_check.h"

namespace covey {
namespace {

constexpr double degreesPerRadian = 180 / std::numbers::pi;
/// Of Xcode's own textures, in points.
constexpr float usualTextureSide = 64;

/// Those in "{55.65, 5}" or "0.3 0.1 0".
std::vector<double> numbersIn(std::string_view text) {
    constexpr std::string_view separators("{}, \0", 5);
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_not_of(separators); at < text.size();
         at = text.find_first_not_of(separators, at)) {
        const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
        const double number = numberIn(text.substr(at, end - at)).value_or(0);
        numbers.push_back(std::isfinite(number) ? std::clamp(number, -1e9, 1e9) : 0);
        at = end;
    }
    return numbers;
}

/// All that colors a particle. A sequence that has keys overrides its start and change, which is over a whole life.
struct Tinting {
    Gradient colors;
    Curve alphas;
    Curve mixes;
    glm::dvec4 start;
    glm::dvec4 change;
    double startMix;
    double mixChange;

    Value colorAt(float life) const {
        const Color keyed = colors.keys.empty() ? Color{} : colors.at(life);
        const glm::dvec4 color = colors.keys.empty() ? glm::clamp(start + change * double{life}, 0.0, 1.0)
                                                     : glm::dvec4(keyed.r, keyed.g, keyed.b, keyed.a);
        const double mix = std::clamp(mixes.keys.empty() ? startMix + mixChange * life : mixes.at(life), 0.0, 1.0);
        const glm::dvec4 tint = glm::mix(glm::dvec4(1), color, mix);
        return colorValue(tint.r, tint.g, tint.b, tint.a * (alphas.keys.empty() ? 1 : alphas.at(life)));
    }

    /// Where any part has a corner. A step is there twice.
    std::multiset<float> corners() const {
        std::multiset<float> times{0, 1};
        const auto addLimits = [&](double from, double by) {
            for (const double limit : {0.0, 1.0})
                if (by != 0 && (limit - from) / by > 0 && (limit - from) / by < 1)
                    times.insert(float((limit - from) / by));
        };
        for (int channel = 0; channel < 4; ++channel) addLimits(start[channel], change[channel]);
        addLimits(startMix, mixChange);
        for (const auto& key : colors.keys) times.insert(key.time);
        for (const Curve* curve : {&alphas, &mixes})
            for (const auto& key : curve->keys) times.insert(key.time);
        return times;
    }

    Value gradient() const {
        Value::Array keys;
        const auto addKey = [&](float time, float sampled) {
            const Value key = Value::Array{time, colorAt(sampled)};
            if ((keys.empty() || keys.back() != key) && keys.size() < maxCurveKeys) keys.push_back(key);
        };
        const std::multiset<float> times = corners();
        for (auto time = times.begin(); time != times.end(); time = times.upper_bound(*time)) {
            if (*time > 0 && times.count(*time) > 1) addKey(*time, std::nextafter(*time, 0.F));
            addKey(*time, *time);
        }
        return keys;
    }
};

class SpriteKitReader {
public:
    explicit SpriteKitReader(const KeyedArchive& archive) : archive_(archive), node_(&archive.root()) {}

    Result<Value> run(const TextureSource& textures) {
        life_ = std::max(number("_lifetime"), 1e-3);
        draft_.set("rate",
                   number("_birthrate") * draft_.setLifetime(number("_lifetime"), number("_lifetimeVariance") / 2));
        draft_.set("total", number("_numParticlesToEmit"));
        readMotion();
        readSize(textures);
        readColor();
        constexpr std::array blends{"alpha", "additive", "subtract", "multiply", "multiplyTwice", "screen", "replace"};
        const double blend = number("_particleBlendMode");
        const bool isKnown = blend >= 0 && blend < double(blends.size());
        draft_.set("blend", blends.at(isKnown ? std::size_t(blend) : 0));
        if (!isKnown) draft_.warn("_particleBlendMode", R"(this mode is unknown, so "alpha" stands in)");
        listWhatIsLost();
        const Vec2 position = pair(at("_startPosition"));
        return draft_.finish(position.x, position.y);
    }

private:
    const Value& at(std::string_view key) const { return archive_.at(*node_, key); }
    double number(std::string_view key, double otherwise = 0) { return draft_.numberOf(key, at(key), otherwise); }

    /// A text, or an NSValue that holds one.
    Vec2 pair(const Value& value) const {
        const std::vector<double> numbers = numbersIn(value.text() + archive_.at(value, "NS.pointval").text() +
                                                      archive_.at(value, "NS.sizeval").text());
        return numbers.size() == 2 ? Vec2(numbers[0], numbers[1]) : Vec2(0);
    }

    static Color colorOf(const Value& value) {
        std::vector<double> parts = numbersIn(value["NSRGB"].text());
        if (const std::vector<double> gray = numbersIn(value["NSWhite"].text()); !gray.empty())
            parts = {gray[0], gray[0], gray[0], gray.size() > 1 ? gray[1] : 1};
        parts.resize(4, 1);
        return {float(parts[0]), float(parts[1]), float(parts[2]), float(parts[3])};
    }

    /// No keys if the file has no such sequence.
    template <class T, class Read>
    Keyed<T> sequence(std::string_view key, const Read& read) {
        const Value::Array& times = archive_.at(archive_.at(at(key), "_times"), "NS.objects").items();
        const Value::Array& values = archive_.at(archive_.at(at(key), "_values"), "NS.objects").items();
        const double mode = archive_.at(at(key), "_interpolationMode").number();
        const std::size_t count = std::min(times.size(), values.size());
        const std::size_t room = maxCurveKeys / 4;
        if (count > room) draft_.warn(key, fmt::format("only its first {} keys are carried over", room));
        if (count > 2 && mode == 2) draft_.warn(key, "its spline becomes straight lines between the keys");
        Keyed<T> keyed;
        for (std::size_t i = 0; i < std::min(count, room); ++i) {
            const auto time = float(std::clamp(draft_.numberOf(key, archive_.followed(times[i])),
                                               i > 0 ? double{keyed.keys.back().time} : 0.0, 1.0));
            if (i > 0 && mode == 3) keyed.keys.push_back({time, keyed.keys.back().value});
            keyed.keys.push_back({time, read(archive_.followed(values[i]))});
        }
        if (count > 1 && keyed.keys.back().time < 1 && archive_.at(at(key), "_repeatMode").number() == 2)
            draft_.warn(key, "it plays once, and does not loop");
        return keyed;
    }
    Curve numbers(std::string_view key) {
        return sequence<float>(key, [&](const Value& value) { return float(draft_.numberOf(key, value)); });
    }

    void readMotion() {
        const Vec2 box = pair(at("_startPositionVariance"));
        draft_.setBox(box.x, box.y);
        draft_.setRange("speed", number("_startSpeed") / pointsPerMeter,
                        number("_startSpeedVariance") / 2 / pointsPerMeter);
        draft_.setDirection(number("_emissionAngle") * degreesPerRadian);
        draft_.set("spread", std::min(std::abs(number("_emissionAngleVariance")) * degreesPerRadian, 360.0));
        const Vec2 pull = pair(at("_acceleration"));
        draft_.set("acceleration", Value::Array{pull.x / pointsPerMeter, pull.y / pointsPerMeter, 0});
        draft_.setRange("rotation", number("_startRotation") * degreesPerRadian,
                        number("_startRotationVariance") / 2 * degreesPerRadian);
        draft_.set("spin", number("_rotationSpeed") * degreesPerRadian);
    }

    void readSize(const TextureSource& textures) {
        const Value& texture = at("_particleTexture");
        const std::string& name = archive_.at(texture, "_imgName").text();
        const std::optional<Vec2> image = draft_.setSprite(name, textures.beside(name));
        Vec2 points = pair(at("_startSize"));
        for (const Vec2 otherwise : {pair(archive_.at(texture, "_pixelSize")), image.value_or(Vec2(usualTextureSide))})
            if (points.x <= 0 || points.y <= 0) points = otherwise;
        draft_.set("aspect", points.y / points.x * (image ? image->x / image->y : 1));

        const double width = points.x / pointsPerMeter;
        if (const Curve scale = numbers("_particleScaleSequence"); !scale.keys.empty()) {
            draft_.set("size", width);
            draft_.set("sizeOverLife", encode(scale));
            return;
        }
        draft_.setRange("size", number("_startScale", 1) * width, number("_startScaleVariance") / 2 * width);
        draft_.set("growthRate", number("_scaleSpeed") * width);
    }

    glm::dvec4 channels(const std::string& stem, double otherwise = 0) {
        return {number(stem + 'R', otherwise), number(stem + 'G', otherwise), number(stem + 'B', otherwise),
                number(stem + 'A', otherwise)};
    }

    void readColor() {
        const Tinting tinting{sequence<Color>("_particleColorSequence", colorOf),
                              numbers("_particleAlphaSequence"),
                              numbers("_particleColorBlendFactorSequence"),
                              channels("_startColor", 1),
                              channels("_colorSpeed") * life_,
                              number("_startColorMix", 1),
                              number("_colorBlendSpeed") * life_};
        draft_.set("colorOverLife", tinting.gradient());
        const glm::dvec4 variance =
            glm::abs(channels("_startColorVariance")) * (tinting.colors.keys.empty() ? tinting.startMix / 2 : 0);
        for (const char* key : {"colorVariation", "endColorVariation"})
            draft_.set(key, colorValue(variance.r, variance.g, variance.b, variance.a));
        if (!tinting.alphas.keys.empty()) return;
        draft_.setRange("opacity", number("_startOpacity", 1), number("_startOpacityVariance") / 2);
        draft_.set("opacityRate", number("_opacitySpeed"));
    }

    void listWhatIsLost() {
        const auto lose = [&](std::string_view key, std::string_view what) {
            draft_.warn(key, fmt::format("{} is not carried over", what));
        };
        for (const char* key : {"_startZPosition", "_startZPositionVariance", "_zPositionSpeed"})
            if (number(key) != 0) lose(key, "the order of drawing");
        for (const char* key : {"_emissionDistance", "_emissionDistanceRange"})
            if (number(key) != 0) lose(key, "emission by distance");
        if (number("_startColorBlendVariance") != 0)
            lose("_startColorBlendVariance", "the range of the color blend factor");
        if (number("_fieldBitMask") != 0) lose("_fieldBitMask", "the pull of physics fields");
        for (const char* key : {"_particleAction", "_shader", "_particleRotationSequence", "_fieldInfluenceSequence"})
            if (!at(key).isNull()) lose(key, "this");
        for (const char* key : {"_children", "_actions"})
            if (!archive_.at(at(key), "NS.objects").items().empty()) lose(key, "this");
        if (number("_zRotation") != 0 || number("_xScale", 1) != 1 || number("_yScale", 1) != 1)
            lose("_zRotation", "the node's own rotation or scale");
    }

    KeyedArchive archive_;
    const Value* node_;
    EmitterDraft draft_;
    double life_ = 1;  ///< The mean, in seconds.
};

}  // namespace

Result<Value> readSpriteKit(const Value& archive, const TextureSource& textures) {
    const KeyedArchive objects(archive);
    const std::string& kind = objects.classOf(objects.root());
    if (kind.ends_with("Scene"))
        return Problem{
            "",
            fmt::format(
                "this holds a SpriteKit scene ({}), and not an emitter; in Xcode, save the emitter as a particle file",
                kind)};
    if (std::optional<Problem> fault = objects.findFault()) return *fault;
    if (kind != "SKEmitterNode")
        return Problem{"", fmt::format("this is not an emitter: expected an SKEmitterNode, but the archive holds {}",
                                       kind.empty() ? "no object" : kind)};
    return SpriteKitReader(objects).run(textures);
}

}  // namespace covey
