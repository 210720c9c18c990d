#include "core/assets/file_cache.h"

#include <filesystem>

namespace covey {

std::optional<FileStamp> FileStamp::of(const std::string& path) {
    const std::filesystem::path file(std::u8string(path.begin(), path.end()));
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    return FileStamp{std::filesystem::last_write_time(file, error).time_since_epoch().count(),
                     std::filesystem::file_size(file, error)};
}

}  // namespace covey
