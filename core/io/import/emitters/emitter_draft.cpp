#include "core/io/import/emitters/emitter_draft.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/base/math/trig.h"
#include "core/io/import/emitters/property_list.h"
#include "core/scene/components/emitter.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/problem_limit.h"
#include "core/schema/records/canonical.h"

namespace covey {
namespace {

/// To six digits, which hides what the conversion of units leaves. False if it had to be brought within the limits.
bool tidyNumbers(Value& value, Interval limits) {
    bool fits = true;
    for (std::size_t at = 0; at < value.items().size(); ++at) fits = tidyNumbers(value.editItems()[at], limits) && fits;
    if (!value.isNumber()) return fits;
    const double number = std::isnan(value.number()) || std::abs(value.number()) < 1e-7 ? 0 : value.number();
    const double within = std::clamp(number, limits.least, limits.most);
    value = within == std::floor(within) ? within : numberIn(fmt::format("{:.6g}", within)).value_or(0);
    return within == number;
}

}  // namespace

EmitterDraft::EmitterDraft()
    : emitter_(Value::Object{
          {"flat", true}, {"axis", Value::Array{0, 0, 1}}, {"sizeOverLife", Value::Array{Value(Value::Array{0, 1})}}}) {
}

void EmitterDraft::set(std::string_view key, Value value) {
    const Field& field = *Emitter::descriptor().find(key);
    if (field.type == FieldType::Integer) value = std::round(value.number());
    if (!tidyNumbers(value, field.limits))
        warn(key, fmt::format("the file's value is out of range, so it was brought to {}", expectation(field)));
    if (checkValue(field, value))
        warn(key, fmt::format("the file's value was left out, because this takes {}", expectation(field)));
    else
        emitter_.edit(key) = std::move(value);
}

void EmitterDraft::setRange(std::string_view key, double middle, double eitherWay) {
    set(key, Value::Array{middle - std::abs(eitherWay), middle + std::abs(eitherWay)});
}

void EmitterDraft::setDirection(double degrees) {
    const SinCos turn = sinCosDegrees(degrees);
    set("direction", Value::Array{turn.cos, turn.sin, 0});
}

void EmitterDraft::setBox(double width, double height) {
    if (width == 0 && height == 0) return;
    set("shape", "box");
    set("boxSize", Value::Array{std::abs(width) / pointsPerMeter, std::abs(height) / pointsPerMeter, 0});
}

double EmitterDraft::setLifetime(double middle, double eitherWay) {
    const double least = middle - std::abs(eitherWay);
    const double most = middle + std::abs(eitherWay);
    set("lifetime", Value::Array{std::max(least, 0.0), std::max(most, 0.0)});
    if (most <= 0) warn("lifetime", "the file gives its particles no life, so none will be seen");
    return least < 0 && most > 0 ? most / (most - least) : 1;
}

std::optional<Vec2> EmitterDraft::setSprite(const std::string& name, const Result<FoundTexture>& texture) {
    if (texture) {
        set("sprite", texture->sprite);
        return texture->pixels;
    }
    // Xcode's "spark" is a soft round dot.
    std::string_view sprite = "dot";
    if (name.find("moke") != std::string::npos) sprite = "smoke";
    if (name.find("okeh") != std::string::npos) sprite = "disc";
    set("sprite", sprite);
    warn("sprite", fmt::format(R"(the texture "{}" cannot be used, so the built-in "{}" stands in: {})", name, sprite,
                               texture.problems().front().message));
    return std::nullopt;
}

void EmitterDraft::warn(std::string_view key, std::string message) {
    problems_.push_back({std::string(key), std::move(message), Severity::Warning});
}

double EmitterDraft::numberOf(std::string_view key, const Value& given, double otherwise) {
    if (given.isNull()) return otherwise;
    const std::optional<double> number = given.isNumber() ? given.number() : numberIn(given.text());
    if (number && std::isfinite(*number)) return std::clamp(*number, -1e15, 1e15);
    const Problem problem{std::string(key),
                          given.isNumber() ? "expected a finite number" : mismatch("a number", given)};
    if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
    return otherwise;
}

Result<Value> EmitterDraft::finish(double x, double y) {
    if (firstError(problems_)) {
        std::erase_if(problems_, [](const Problem& problem) { return problem.severity == Severity::Warning; });
        return problems_;
    }
    Value position = Value::Array{x / pointsPerMeter, y / pointsPerMeter, 0};
    tidyNumbers(position, {-1e6, 1e6});
    return {Value::Object{{"transform", Value::Object{{"position", position}}},
                          {"emitter", canonicalRecord(Emitter::descriptor(), emitter_, {})}},
            abridged(problems_, false)};
}

Value colorValue(double red, double green, double blue, double alpha) {
    const auto share = [](double channel) { return channel > 0 ? float(std::min(channel, 1.0)) : 0.F; };
    return Color{share(red), share(green), share(blue), share(alpha)}.text();
}

}  // namespace covey
