#pragma once

#include <cstring>
#include <map>
#include <span>
#include <stdexcept>

#include <fmt/format.h>
#include <tiny_gltf.h>

#include "core/assets/model.h"

namespace covey {

/// What is wrong with a file. It does not leave the reader.
struct GltfFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A parsed glTF file, in which no index has been checked yet. Each function throws a GltfFault.
class GltfFile {
public:
    GltfFile(const std::string& path, AssetReader& reader);

    /// The paths of its buffers and images, from its JSON alone.
    static Loaded<std::vector<std::string>> filesNamedBy(const std::string& path, AssetReader& reader);

    const tinygltf::Model* operator->() const { return &parsed_; }
    /// Absolute.
    const std::string& folder() const { return folder_; }

    /// The index, if the list has such an item.
    template <class List>
    static std::size_t checked(int index, const List& list, std::string_view what) {
        if (index < 0 || index >= std::ssize(list))
            throw GltfFault(
                fmt::format("an index is out of range: it names {} {}, and has {}", what, index, list.size()));
        return std::size_t(index);
    }

    /// With `width` numbers for each item; missing ones are 1.
    std::vector<float> numbers(int accessor, std::size_t width) const;
    std::vector<std::uint32_t> indices(int accessor) const;
    template <class Vector>
    std::vector<Vector> vectors(int accessor) const {
        const std::vector<float> flat = numbers(accessor, Vector::length());
        std::vector<Vector> result(flat.size() / Vector::length());
        for (std::size_t at = 0; at < flat.size(); ++at)
            result[at / Vector::length()][int(at % Vector::length())] = flat[at];
        return result;
    }
    /// Null if its file is missing.
    std::shared_ptr<const std::string> image(int index) const;

private:
    template <class Number>
    std::vector<Number> read(int accessor, std::size_t width) const;
    std::span<const unsigned char> bytesOf(int view, std::size_t offset, std::size_t size) const;

    std::string folder_;
    tinygltf::Model parsed_;
    std::map<int, std::shared_ptr<const std::string>> images_;
};

}  // namespace covey
