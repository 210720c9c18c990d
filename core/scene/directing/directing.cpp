#include "core/scene/directing/directing.h"

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

std::optional<Conflict> conflictOfTimes(std::optional<float> from, std::optional<float> to) {
    if (!from || !to || *from <= *to) return std::nullopt;
    return Conflict{"to", "it ends before it begins; raise this, or lower from", "from"};
}

FieldOptions asMoment(FieldOptions field) { return field.unit("s").constant().limits(0, 1e6).slider(0, 30); }

}  // namespace

const TypeDescriptor& Cache::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Cache> fields(
            "cache", "Locked take",
            "Plays the members' motion from a cache, and ignores their goals. Others still react to them.");
        fields.add(&Cache::file, "file", "File", "A .covey-cache, from Lock Take or from an export.")
            .names(TextKind::Cache);
        fields
            .add(&Cache::entity, "entity", "Entity in cache",
                 "The entity's id when the cache was made. It is needed only if the cache holds several.")
            .noneMeans("This entity");
        return fields.finish();
    }();
    return descriptor;
}

Layer::Weight Layer::weightAt(double seconds) const {
    // A time that is typed is not quite that of its tick, as a float.
    constexpr double allowance = 1e-5;
    const double sinceStart = from ? seconds - *from : std::numeric_limits<double>::infinity();
    const double untilEnd = to ? *to - seconds : std::numeric_limits<double>::infinity();
    const double inside = std::min(sinceStart, untilEnd);
    const double length = easeSeconds();
    if (inside >= length - allowance) return {1, 0};
    if (inside <= allowance) return {};
    const double x = inside / length;
    return {float(x * x * (3 - 2 * x)), float(6 * x * (1 - x) / (sinceStart < untilEnd ? length : -length))};
}

std::string Layer::digest() const {
    Hash hash;
    hash.addBytes(std::as_bytes(std::span(members))).add(offset).add(hide);
    return fmt::format("{:016x}", hash.add(std::array{delay, from.value_or(-1), to.value_or(-1), ease}).value());
}

float Layers::totalDelay() const {
    float sum = 0;
    for (const Layer& layer : layers) sum += layer.muted ? 0 : layer.delay;
    return sum;
}

const TypeDescriptor& Layer::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Layer> fields("layer", "Layer", "Moves, delays, scales or hides some members.",
                                        Effect::Visual);
        fields.add(&Layer::id, "id", "Name", "The layer's name in the timeline and field paths.").names(TextKind::Id);
        fields.add(&Layer::members, "members", "Members", "The indexes of the members that this layer changes.")
            .limits(0)
            .noneMeans("None yet");
        fields.add(&Layer::offset, "offset", "Offset", "Moves the members by this much, along the world's axes.")
            .unit("m")
            .constant();
        fields.add(&Layer::delay, "delay", "Delay", "Plays the members' motion this much later.")
            .unit("s")
            .constant()
            .limits(0, 60)
            .slider(0, 3);
        fields.add(&Layer::scale, "scale", "Scale", "Multiplies the members' size.")
            .constant()
            .limits(0, 1000)
            .slider(0, 3);
        fields.add(&Layer::hide, "hide", "Hide", "Hides the members. With an ease, they shrink away first.");
        asMoment(fields.add(&Layer::from, "from", "From", "The time at which the layer starts."))
            .noneMeans("Start of scene");
        asMoment(fields.add(&Layer::to, "to", "To", "The time at which the layer ends.")).noneMeans("End of scene");
        asMoment(fields.add(&Layer::ease, "ease", "Ease",
                            "How long the layer takes to fade in after From, and out before To."))
            .slider(0, 5);
        fields.add(&Layer::muted, "muted", "Muted", "Turns the layer off.").mutesItem();
        fields.check([](const Layer& layer) { return conflictOfTimes(layer.from, layer.to); });
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Layers::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Layers> fields(
            "layers", "Layers", "Changes how some members are shown and exported, and nothing of the simulation.",
            Effect::Visual);
        fields.movesNothing();
        fields.list(&Layers::layers, "layers", "Layers", "Their offsets and delays add up, and their scales multiply.")
            .itemName("layer");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Check::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Check> fields(
            "check", "Check", "Counts the members that meet all its conditions at some moment between From and To.",
            Effect::Visual);
        fields.add(&Check::id, "id", "Name", "The check's name in the timeline and reports.").names(TextKind::Id);
        fields.list(&Check::when, conditionKinds(), "when", "Conditions", "All of these must hold at once.")
            .itemName("condition");
        fields.noteUnknownItemsIn(&Check::hasUnknownCondition);
        asMoment(fields.add(&Check::from, "from", "From", "The first moment that counts."));
        asMoment(fields.add(&Check::to, "to", "To", "The last moment that counts.")).noneMeans("End of scene");
        const auto addShare = [&](double Check::* member, const char* key, const char* label, const char* help) {
            fields.add(member, key, label, help).constant().limits(0, 1).slider(0, 1);
        };
        addShare(&Check::atLeast, "atLeast", "Min share",
                 "The check fails if a smaller share of members meets the conditions. 1 is all.");
        addShare(&Check::atMost, "atMost", "Max share",
                 "The check fails if a larger share of members meets the conditions. 0 is none.");
        fields.add(&Check::muted, "muted", "Muted", "Skips this check.").mutesItem();
        fields.check([](const Check& check) -> std::optional<Conflict> {
            if (check.atLeast <= check.atMost) return conflictOfTimes(check.from, check.to);
            return Conflict{"atMost", "no share could pass; raise this, or lower atLeast", "atLeast"};
        });
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Checks::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Checks> fields("checks", "Checks", "Tests whether the members do what the shot needs.",
                                         Effect::Visual);
        fields.movesNothing();
        fields.list(&Checks::checks, "checks", "Checks", "A run passes if all of these do.").itemName("check");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
