#pragma once

#include <string>
#include <vector>

#include "core/schema/json/value.h"
#include "tests/support/model_folder.h"

namespace covey::test {

/// A glTF file in the making. It starts with the node "Quad", whose mesh is 2 m wide and high and has two sets of UVs.
class GltfDraft {
public:
    GltfDraft();

    /// `width` numbers make an item. Returns the accessor's index.
    int add(const std::vector<float>& numbers, int width);
    /// Returns the view's index.
    int addView(std::string_view bytes);
    /// Replaces a member of the file's object.
    GltfDraft& set(std::string_view key, std::string_view jsonText);
    /// Gives the quad this material. Texture 0 is a PNG, unless `textures` is set afterward.
    GltfDraft& paint(std::string_view material);
    /// Adds a clip of one channel.
    GltfDraft& animate(const std::string& name, int node, const std::string& path, const std::vector<float>& times,
                       const std::vector<float>& values, const std::string& interpolation = "LINEAR");
    /// The quad's.
    Value& primitive();

    /// Returns the path of a new .gltf, which has a .bin beside it.
    std::string writeTo(const ModelFolder& folder, const std::string& stem = "");

    Value file;

private:
    std::string buffer_;
    int written_ = 0;
};

}  // namespace covey::test
