#include "core/assets/asset_reader.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>

namespace covey {
namespace {

namespace fs = std::filesystem;

// In a web page there is none, and the code that would read one is then not linked.
#ifdef __EMSCRIPTEN__
constexpr bool hasDisk = false;
#else
constexpr bool hasDisk = true;
#endif

/// The entry of the folder that has this name in any case of the letters A to Z.
std::optional<fs::path> entryInAnyCase(const fs::path& folder, const fs::path& name) {
    const auto lowered = [](char8_t c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    std::error_code error;
    if (fs::exists(folder / name, error)) return name;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error))
        if (std::ranges::equal(entry->path().filename().u8string(), name.u8string(), {}, lowered, lowered))
            return entry->path().filename();
    return std::nullopt;
}

class DiskFileReader : public FileReader {
public:
    DiskFileReader(std::ifstream file, std::uint64_t size) : file_(std::move(file)), size_(size) {}

    std::uint64_t size() const override { return size_; }
    bool read(std::uint64_t offset, std::span<std::byte> bytes) const override {
        if (offset > size_ || bytes.size() > size_ - offset) return false;
        const std::lock_guard lock(mutex_);
        file_.clear();
        return bool(file_.seekg(std::streamoff(offset)).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)));
    }

private:
    mutable std::mutex mutex_;
    mutable std::ifstream file_;
    std::uint64_t size_;
};

}  // namespace

std::string pathCaseHint(const std::string& path) {
    if constexpr (!hasDisk) return {};
    const fs::path wanted(std::u8string(path.begin(), path.end()));
    fs::path folder = wanted.is_absolute() ? wanted.root_path() : ".";
    fs::path respelled;  // From the first name that differs.
    for (const fs::path& name : wanted.relative_path()) {
        const std::optional<fs::path> entry = entryInAnyCase(folder, name);
        if (!entry) return {};
        folder /= *entry;
        if (*entry != name || !respelled.empty()) respelled /= *entry;
    }
    if (respelled.empty()) return {};
    const std::u8string text = respelled.generic_u8string();
    return ", but there is \"" + std::string(text.begin(), text.end()) + "\", and the case of the letters matters here";
}

std::optional<FileStamp> FileStamp::of(const std::string& path) {
    if constexpr (!hasDisk) return std::nullopt;
    const std::filesystem::path file(std::u8string(path.begin(), path.end()));
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    return FileStamp{std::int64_t(std::filesystem::last_write_time(file, error).time_since_epoch().count()),
                     std::filesystem::file_size(file, error)};
}

Result<std::string> readBytes(const std::string& path, std::uintmax_t mostBytes) {
    const std::optional<FileStamp> stamp = FileStamp::of(path);
    if (!stamp) return noSuchFile(path);
    if (stamp->bytes > mostBytes)
        return Problem{"", "it is past the limit of " + std::to_string(mostBytes >> 20U) + " MiB"};
    std::string bytes(stamp->bytes, '\0');
    std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    if (!file.read(bytes.data(), std::ssize(bytes))) return Problem{"", "it cannot be read"};
    return bytes;
}

Result<std::shared_ptr<const FileReader>> AssetReader::open(const std::string& path) {
    const std::optional<FileStamp> stamp = FileStamp::of(path);
    if (!stamp) return noSuchFile(path);
    std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    if (!file) return Problem{"", "it cannot be read"};
    return {std::make_shared<const DiskFileReader>(std::move(file), stamp->bytes)};
}

}  // namespace covey
