#pragma once

#include <cstring>
#include <map>
#include <span>

#include <tiny_gltf.h>

#include "core/assets/gltf/gltf_fault.h"

namespace covey {

/// A parsed glTF file, in which no index has been checked yet. Each function throws a GltfFault.
class GltfFile {
public:
    GltfFile(const std::string& path, AssetReader& reader);

    /// The paths of its buffers and images, from its JSON alone.
    static Loaded<std::vector<std::string>> filesNamedBy(const std::string& path, AssetReader& reader);

    /// Its buffers, unpacked, and its images, in one .glb.
    std::string asPlainGlb() const;

    const tinygltf::Model* operator->() const { return &parsed_; }
    /// With its closing slash, or empty.
    const std::string& folder() const { return folder_; }

    /// With `width` numbers for each item; missing ones are 1. If it `isLenient`, one that is NaN or huge becomes 0.
    std::vector<float> numbers(int accessor, std::size_t width, bool isLenient = false) const;
    std::vector<std::uint32_t> indices(int accessor) const;
    template <class Vector>
    std::vector<Vector> vectors(int accessor, bool isLenient = false) const {
        const std::vector<float> flat = numbers(accessor, Vector::length(), isLenient);
        std::vector<Vector> result(flat.size() / Vector::length());
        for (std::size_t at = 0; at < flat.size(); ++at)
            result[at / Vector::length()][int(at % Vector::length())] = flat[at];
        return result;
    }
    /// Null if its file is missing.
    std::shared_ptr<const std::string> image(int index) const;

private:
    template <class Number>
    std::vector<Number> read(int accessor, std::size_t width, bool isLenient) const;
    std::span<const unsigned char> bytesOf(int view, std::size_t offset, std::size_t size) const;

    std::string folder_;
    tinygltf::Model parsed_;
    std::map<int, std::shared_ptr<const std::string>> images_;
};

// These read what the library has not checked. What is missing, or of another type, gives a null value or the fallback.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
float numberOr(const tinygltf::Value& given, float fallback);
int integerOr(const tinygltf::Value& given, int fallback);
std::vector<float> floatsOr(const std::vector<double>& given, std::vector<float> fallback);

template <class Vector>
Vector vectorOr(const tinygltf::Value& given, Vector fallback) {
    if (given.ArrayLen() != std::size_t(Vector::length())) return fallback;
    for (int part = 0; part < Vector::length(); ++part) fallback[part] = numberOr(given.Get(part), fallback[part]);
    return fallback;
}

}  // namespace covey
