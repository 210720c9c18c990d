#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace covey {

enum class ModelFormat { Gltf, Fbx, Obj };

/// By the path's extension, in any case.
std::optional<ModelFormat> modelFormatOf(std::string_view path);

/// What a file is and what to do about it, if it is of a known kind that is no glTF. `head` is its first bytes, which
/// count for more than its name.
std::optional<std::string> adviceOnForeignModel(std::string_view path, std::string_view head);

}  // namespace covey
