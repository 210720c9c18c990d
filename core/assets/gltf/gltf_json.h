// What is done to a glTF file's JSON before tinygltf sees it. Each function throws a GltfFault.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace covey {

inline constexpr const char* dracoExtension = "KHR_draco_mesh_compression";
inline constexpr const char* meshoptExtension = "EXT_meshopt_compression";

/// Refuses what the library would trip over, or report without its cause. Returns other bytes if it needs them to read
/// the file: a compressed view or accessor then points at its compressed bytes, until `decompress` has run.
std::optional<std::string> screenedGltf(std::string_view bytes);

/// The buffers and images that are files of their own, relative to its folder.
std::vector<std::string> urisIn(std::string_view bytes);

/// What Covey does not show of a file that uses this extension. Empty if nothing is lost.
std::string lossFromExtension(const std::string& name);

}  // namespace covey
