#include "core/present/sliders.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace covey {

std::string Slider::title() const {
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    std::string words;
    for (char last = '_'; const char c : id) {
        const bool isGap = c == '_' || c == '-';
        if (isGap || (isUpper(c) && !isUpper(last) && last != '_' && last != '-')) words += ' ';
        if (!isGap) words += isUpper(c) ? char(c - 'A' + 'a') : c;
        last = c;
    }
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = char(words[0] - 'a' + 'A');
    return words;
}

double Slider::valueAt(double share) const {
    if (max <= min) return value;
    const double steps = std::pow(10.0, std::clamp(std::ceil(2 - std::log10(max - min) - 1e-9), 0.0, 22.0));
    return std::clamp(std::round((min + (max - min) * share) * steps) / steps + 0.0, min, max);
}

double Slider::share() const { return max > min ? std::clamp((value - min) / (max - min), 0.0, 1.0) : 0; }

std::vector<Slider> slidersOf(const Parameters& parameters) {
    std::vector<Slider> sliders;
    for (EntityIndex index = 0; index < parameters.entityCount(); ++index) {
        const ResolvedEntity& entity = parameters.entity(index);
        const std::optional<Properties>& properties = entity->properties;
        // The copy of a template's child has no place in the file that a change could go to.
        if (!properties || entity.ownerId() != entity.id) continue;
        std::string owner = entity.label;
        for (const Property& one : properties->values)
            if (one.exposed)
                sliders.push_back({entity.id, std::exchange(owner, {}), one.id, one.help, one.value, one.min, one.max});
    }
    return sliders;
}

}  // namespace covey
