#include "core/scene/directing/text.h"

#include "core/assets/stroke_font.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

std::vector<std::vector<Vec2>> Text::strokes() const { return strokesOfText(value, spacing + thickness); }

std::vector<std::vector<Vec3>> Text::polylines(const AffineTransform& placement) const {
    std::vector<std::vector<Vec3>> lines;
    for (const std::vector<Vec2>& stroke : strokes())
        std::ranges::transform(stroke, std::back_inserter(lines.emplace_back()),
                               [&](Vec2 point) { return placement.point({point * size, 0}); });
    return lines;
}

const TypeDescriptor& Text::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Text> fields("text", "Text",
                                       "Letters for members to form. They face +Z, and only the editor draws them.");
        fields.add(&Text::value, "value", "Text", R"(Latin letters, digits and punctuation. "\n" begins a new line.)");
        fields.add(&Text::size, "size", "Size", "The height of a capital letter.")
            .unit("m")
            .limits(0.001)
            .slider(1, 50);
        fields.add(&Text::thickness, "thickness", "Thickness", "The width of a stroke, as a share of the size.")
            .constant()
            .limits(0, 1)
            .slider(0, 0.4);
        fields.add(&Text::spacing, "spacing", "Spacing", "The gap between two letters, as a share of the size.")
            .constant()
            .limits(0, 10)
            .slider(0, 1);
        fields.check([](const Text& text) -> std::optional<Conflict> {
            if (text.value.size() > longest)
                return Conflict{"value", "it is past the limit of " + std::to_string(longest) + " bytes"};
            const std::string_view lacked = firstLackedCharacter(text.value);
            if (lacked.empty()) return std::nullopt;
            return Conflict{"value", "the built-in letters have no \"" + std::string(lacked) +
                                         "\"; for other scripts and fonts, let the members form a model of the text"};
        });
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
