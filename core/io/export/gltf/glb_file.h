#pragma once

#include <functional>
#include <map>
#include <span>
#include "core/base/math/vec.h"
#include "core/io/export/bake/export_sink.h"
#include "core/schema/json/value.h"

namespace covey {

/// A binary glTF file in the making: its JSON, and the one buffer that this points into.
class GlbFile {
public:
    /// How an accessor is read, which decides how it is stored.
    enum class Use : std::uint8_t {
        Attribute,
        Position,
        Time,
        Key,
        Weight,  ///< From 0 to 1, and stored in a byte.
        Joint,   ///< Stored in two bytes.
    };

    Value& json() { return json_; }
    /// Appends to one of the top-level lists. This and the rest return the new item's index.
    std::size_t add(std::string_view list, Value item);
    /// For what many share: an equal item is added once.
    std::size_t addOnce(std::string_view list, const Value& item);

    /// `width` numbers make an item: 1 to 4, or 16 for a matrix.
    std::size_t addAccessor(std::span<const float> numbers, std::size_t width, Use use);
    template <class Vector>
    std::size_t addVectors(std::span<const Vector> vectors, Use use = Use::Attribute) {
        return addAccessor({&vectors.front().x, vectors.size() * Vector::length()}, Vector::length(), use);
    }
    std::size_t addIndices(std::span<const std::uint32_t> indices);
    /// Takes a PNG or a JPEG.
    std::size_t addImage(const std::shared_ptr<const std::string>& image);
    /// The extension's place in that item. It is listed as used.
    Value& extend(Value& item, std::string_view extension);

    /// The one scene, of these nodes. It also says who wrote the file.
    void addScene(const Value::Array& roots);

    void writeTo(ExportSink& sink);
    /// The whole file.
    std::string bytes();
    /// Writes it piece by piece.
    void writeTo(const std::function<void(std::string_view bytes)>& write);

private:
    std::size_t addView(std::string_view bytes, int target = 0);

    Value json_;
    std::string buffer_;
    std::map<std::string, std::size_t> known_;
    std::map<std::shared_ptr<const std::string>, std::size_t> images_;
};

template <class Numbers>
Value listOf(const Numbers& numbers) {
    return Value::Array(std::begin(numbers), std::end(numbers));
}

}  // namespace covey
