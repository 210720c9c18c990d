#include "core/assets/file_cache.h"

#include <filesystem>
#include <fstream>

namespace covey {

std::optional<FileStamp> FileStamp::of(const std::string& path) {
    const std::filesystem::path file(std::u8string(path.begin(), path.end()));
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    return FileStamp{std::filesystem::last_write_time(file, error).time_since_epoch().count(),
                     std::filesystem::file_size(file, error)};
}

Result<std::string> readBytes(const std::string& path, std::uintmax_t mostBytes) {
    const std::optional<FileStamp> stamp = FileStamp::of(path);
    if (!stamp) return Problem{"", "there is no such file"};
    if (stamp->bytes > mostBytes)
        return Problem{"", "it is past the limit of " + std::to_string(mostBytes >> 20U) + " MiB"};
    std::string bytes(stamp->bytes, '\0');
    std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    if (!file.read(bytes.data(), std::ssize(bytes))) return Problem{"", "it cannot be read"};
    return bytes;
}

}  // namespace covey
