#include "app/player/osc_messages.h"

#include <lo/lo.h>
#include <QtEndian>

#include "core/scene/lint/machine_lint.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

using LoMessage = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

void decodeOscMessage(std::string packet, std::vector<OscMessage>& messages) {
    const LoMessage parsed(lo_message_deserialise(packet.data(), packet.size(), nullptr), lo_message_free);
    if (!parsed) return;
    OscMessage& message = messages.emplace_back(OscMessage{packet.substr(0, packet.find('\0'))});
    lo_arg* const* values = lo_message_get_argv(parsed.get());
    for (const char type : std::string_view(lo_message_get_types(parsed.get()))) {
        lo_arg* value = *values++;
        if (type == LO_TRUE || type == LO_FALSE)
            message.arguments.emplace_back(double(type == LO_TRUE));
        else if (lo_is_numerical_type(lo_type(type)) != 0)
            message.arguments.emplace_back(double(lo_hires_val(lo_type(type), value)));
        else
            message.arguments.emplace_back(lo_is_string_type(lo_type(type)) != 0 ? reinterpret_cast<const char*>(value)
                                                                                 : "");
    }
}

/// The library takes bundles only from a socket of its own, which it cannot keep to one address.
void decodeOscPacket(std::string_view packet, int depth, std::vector<OscMessage>& messages) {
    constexpr std::size_t bundleHead = 16;
    constexpr int deepestBundle = 8;
    if (!packet.starts_with("#bundle")) {
        decodeOscMessage(std::string(packet), messages);
        return;
    }
    for (std::size_t at = bundleHead; depth < deepestBundle && at + 4 < packet.size();) {
        const std::string_view element = packet.substr(at + 4, qFromBigEndian<std::uint32_t>(&packet[at]));
        decodeOscPacket(element, depth + 1, messages);
        at += 4 + element.size();
    }
}

Result<OscCommand> propertyCommand(const ResolvedEntity& entity, const std::string& id,
                                   std::span<const double> numbers) {
    const std::vector<Property> all = entity->properties.value_or(Properties{}).values;
    const auto property = std::ranges::find(all, id, &Property::id);
    if (property == all.end() || !property->exposed) return Problem{"", "the entity exposes no such property"};
    if (numbers.size() != 1) return Problem{"", "expected one number"};
    // As its slider does.
    return OscCommand(
        command::SetProperty{entity.id, id, std::max(std::min(numbers[0], property->max), property->min)});
}

Result<OscCommand> targetCommand(const ResolvedEntity& entity, std::span<const double> numbers) {
    if (entity->hasMembers() || entity.hasKeysFor("transform.position"))
        return Problem{"", "only an entity without members, and without keys for its position, can be moved"};
    if (numbers.size() != 3) return Problem{"", "expected three numbers: x, y and z"};
    return OscCommand(command::MoveEntity{entity.id, Vec3(numbers[0], numbers[1], numbers[2])});
}

Result<OscCommand> eventCommand(const ResolvedScene& scene, const std::string& name, std::span<const double> numbers) {
    if (!isId(name) || std::ranges::count(builtInEvents, name) > 0)
        return Problem{"", "that is not an event that can be sent"};
    // A sensor may send hundreds in a second, and a name that is listed needs no search of the scene.
    if (std::ranges::count(scene.settings.events, name) == 0 && !sentEvents(scene).contains(name))
        return Problem{"", "the scene has no such event; list it in the settings' events"};
    if (numbers.size() > 1 && (numbers.size() != 5 || numbers[4] < 1e-6))
        return Problem{"", "expected nothing, a value, or a value with x, y, z and a radius above 0"};
    command::Broadcast call{name, Vec3(0), everywhere, numbers.empty() ? 1 : numbers[0]};
    if (numbers.size() > 1)
        std::tie(call.origin, call.radius) = std::pair(Vec3(numbers[1], numbers[2], numbers[3]), float(numbers[4]));
    return OscCommand(call);
}

}  // namespace

std::vector<OscMessage> decodeOsc(std::string_view packet) {
    std::vector<OscMessage> messages;
    decodeOscPacket(packet, 0, messages);
    return messages;
}

std::string encodeOsc(const OscMessage& message) {
    const LoMessage made(lo_message_new(), lo_message_free);
    for (const OscMessage::Argument& argument : message.arguments) {
        if (const auto* number = std::get_if<double>(&argument)) lo_message_add_float(made.get(), float(*number));
        if (const auto* whole = std::get_if<std::int32_t>(&argument)) lo_message_add_int32(made.get(), *whole);
        if (const auto* text = std::get_if<std::string>(&argument)) lo_message_add_string(made.get(), text->c_str());
    }
    std::string packet(lo_message_length(made.get(), message.address.c_str()), '\0');
    lo_message_serialise(made.get(), message.address.c_str(), packet.data(), nullptr);
    return packet;
}

Result<OscCommand> commandOfOsc(const OscMessage& message, const ResolvedScene& scene) {
    std::vector<double> numbers;
    for (const OscMessage::Argument& argument : message.arguments) {
        const double* number = std::get_if<double>(&argument);
        if (!number || std::isnan(*number) || std::abs(*number) > largestNumber)
            return Problem{"", "expected only numbers, from -1e9 to 1e9"};
        numbers.push_back(*number);
    }
    std::string_view rest = message.address;
    const auto takes = [&](std::string_view start) {
        const bool has = rest.starts_with(start);
        if (has) rest.remove_prefix(start.size());
        return has;
    };
    if (takes("/covey/event/")) return eventCommand(scene, std::string(rest), numbers);
    const bool isProperty = takes("/covey/property/");
    if (!isProperty && !takes("/covey/target/"))
        return Problem{"", "expected /covey/property/ENTITY/ID, /covey/target/ENTITY or /covey/event/NAME"};
    const std::size_t slash = isProperty ? std::min(rest.find('/'), rest.size()) : rest.size();
    const std::optional<EntityIndex> entity = scene.find(rest.substr(0, slash));
    if (!entity) return Problem{"", "the scene has no such entity"};
    return isProperty ? propertyCommand(scene.entities[*entity],
                                        std::string(rest.substr(std::min(slash + 1, rest.size()))), numbers)
                      : targetCommand(scene.entities[*entity], numbers);
}

}  // namespace covey
