// Decodes the buffer views of glTF's EXT_meshopt_compression, by that extension's specification.

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace covey {

/// What the extension says of a view.
struct MeshoptLayout {
    std::string_view mode;
    std::string_view filter;  ///< Empty for none.
    std::size_t count = 0;    ///< Of elements.
    std::size_t stride = 0;   ///< The bytes of one.
};

/// Nothing if the layout is not one that the extension allows, or the bytes do not fit it.
std::optional<std::vector<unsigned char>> decodeMeshopt(const MeshoptLayout& layout,
                                                        std::span<const unsigned char> packed);

}  // namespace covey
