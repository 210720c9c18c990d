#include "core/io/export/gltf/glb_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include "core/base/version.h"
#include "core/io/export/bake/mesh_prototype.h"
#include "core/io/export/bake/surface.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

// OpenGL's names.
constexpr int glUnsignedByte = 5121;
constexpr int glUnsignedShort = 5123;
constexpr int glUnsignedInt = 5125;
constexpr int glFloat = 5126;
constexpr int glArrayBuffer = 34962;
constexpr int glElementArrayBuffer = 34963;

template <class Number>
std::string_view rawBytesOf(std::span<const Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

void padToWords(std::string& bytes, char filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

}  // namespace

std::size_t GlbFile::add(std::string_view list, Value item) {
    Value::Array& items = json_.edit(list).editItems();
    items.push_back(std::move(item));
    return items.size() - 1;
}

std::size_t GlbFile::addOnce(std::string_view list, const Value& item) {
    const auto [place, isNew] = known_.try_emplace(std::string(list) + writeJsonLine(item));
    if (isNew) place->second = add(list, item);
    return place->second;
}

std::size_t GlbFile::addView(std::string_view bytes, int target) {
    Value view = Value::Object{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target != 0) view.edit("target") = target;
    padToWords(buffer_.append(bytes), 0);
    return add("bufferViews", std::move(view));
}

std::size_t GlbFile::addAccessor(std::span<const float> numbers, std::size_t width, Use use) {
    constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4"};
    Value accessor = Value::Object{{"type", width == 16 ? "MAT4" : types.at(width - 1)},
                                   {"count", numbers.size() / width},
                                   {"componentType", use == Use::Weight ? glUnsignedByte : glFloat}};
    if (use == Use::Weight) {
        std::string bytes(numbers.size(), 0);
        std::ranges::transform(numbers, bytes.begin(),
                               [](float weight) { return char(std::lround(std::clamp(weight, 0.F, 1.F) * 255)); });
        accessor.edit("normalized") = true;
        accessor.edit("bufferView") = addView(bytes);
    } else if (use == Use::Joint) {
        const std::vector<std::uint16_t> joints(numbers.begin(), numbers.end());
        accessor.edit("componentType") = glUnsignedShort;
        accessor.edit("bufferView") = addView(rawBytesOf(std::span(joints)), glArrayBuffer);
    } else {
        const bool isVertex = use == Use::Attribute || use == Use::Position;
        accessor.edit("bufferView") = addView(rawBytesOf(numbers), isVertex ? glArrayBuffer : 0);
    }
    if (use == Use::Position || use == Use::Time) {
        std::vector<float> least(numbers.begin(), numbers.begin() + std::ptrdiff_t(width));
        std::vector<float> most = least;
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            least[at % width] = std::min(least[at % width], numbers[at]);
            most[at % width] = std::max(most[at % width], numbers[at]);
        }
        accessor.edit("min") = listOf(least);
        accessor.edit("max") = listOf(most);
    }
    return add("accessors", std::move(accessor));
}

std::size_t GlbFile::addIndices(std::span<const std::uint32_t> indices) {
    const std::size_t view = addView(rawBytesOf(indices), glElementArrayBuffer);
    return add(
        "accessors",
        Value::Object{
            {"type", "SCALAR"}, {"count", indices.size()}, {"componentType", glUnsignedInt}, {"bufferView", view}});
}

std::size_t GlbFile::addImage(const std::shared_ptr<const std::string>& image) {
    if (const auto known = images_.find(image); known != images_.end()) return known->second;
    const std::size_t view = addView(*image);
    return images_[image] = add("images", Value::Object{{"mimeType", "image/" + std::string(imageTypeOf(*image))},
                                                        {"bufferView", view}});
}

Value& GlbFile::extend(Value& item, std::string_view extension) {
    addOnce("extensionsUsed", extension);
    return item.edit("extensions").edit(extension);
}

void GlbFile::addScene(const Value::Array& roots) {
    json_.edit("asset") = Value::Object{{"version", "2.0"}, {"generator", std::string("Covey ") + version()}};
    const std::size_t scene = add("scenes", roots.empty() ? Value::Object{} : Value::Object{{"nodes", roots}});
    json_.edit("scene") = scene;
}

void GlbFile::writeTo(ExportSink& sink) {
    writeTo([&](std::string_view bytes) { sink.write(bytes); });
}

std::string GlbFile::bytes() {
    std::string all;
    writeTo([&](std::string_view piece) { all += piece; });
    return all;
}

void GlbFile::writeTo(const std::function<void(std::string_view bytes)>& write) {
    if (!buffer_.empty()) add("buffers", Value::Object{{"byteLength", buffer_.size()}});
    std::string text = writeJsonLine(json_);
    padToWords(text, ' ');
    const auto wordOf = [](std::size_t number) {
        const auto word = std::uint32_t(number);
        return std::string(rawBytesOf(std::span(&word, 1)));
    };
    const std::string bufferHeader = buffer_.empty() ? "" : wordOf(buffer_.size()) + "BIN" + '\0';
    const std::size_t length = 20 + text.size() + bufferHeader.size() + buffer_.size();
    write("glTF" + wordOf(2) + wordOf(length) + wordOf(text.size()) + "JSON");
    write(text);
    write(bufferHeader);
    write(buffer_);
}

}  // namespace covey
