#include "core/api/host_files.h"

#include <array>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/scene/loading.h"

namespace covey {
namespace {

constexpr std::string_view addedPrefix = "covey-memory-";

class MemoryFileReader : public FileReader {
public:
    explicit MemoryFileReader(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

    std::uint64_t size() const override { return bytes_->size(); }
    bool read(std::uint64_t offset, std::span<std::byte> bytes) const override {
        if (offset > size() || bytes.size() > size() - offset) return false;
        std::ranges::copy(std::as_bytes(std::span(*bytes_)).subspan(std::size_t(offset), bytes.size()), bytes.begin());
        return true;
    }

private:
    std::shared_ptr<const std::string> bytes_;
};

Problem notFromHost() { return {"", "there is no such file"}; }

}  // namespace

std::string HostFiles::add(std::shared_ptr<const std::string>& bytes) {
    std::string name = fmt::format("{}{:016x}", addedPrefix, Hash().addText(*bytes).value());
    const std::lock_guard lock(mutex_);
    std::erase_if(added_, [](const auto& file) { return file.second.expired(); });
    if (std::shared_ptr<const std::string> held = added_[name].lock()) bytes = std::move(held);
    added_[name] = bytes;
    return name;
}

std::string_view HostFiles::addedNameIn(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.starts_with(addedPrefix) ? name : std::string_view();
}

std::shared_ptr<const std::string> HostFiles::fetch(const std::string& path) {
    if (const std::string_view name = addedNameIn(path); !name.empty()) {
        const auto added = added_.find(name);
        return added == added_.end() ? nullptr : added->second.lock();
    }
    if (unread_.second && unread_.first == path) return std::exchange(unread_.second, nullptr);
    std::size_t length = 0;
    const void* bytes = host_.read_file(host_.user, assetPathFrom("", path).c_str(), &length);
    return bytes ? std::make_shared<const std::string>(static_cast<const char*>(bytes), length) : nullptr;
}

std::optional<FileStamp> HostFiles::stampOf(const std::string& path) {
    if (isOnDisk(path)) return AssetReader::stampOf(path);
    const std::lock_guard lock(mutex_);
    if (const auto known = stamps_.find(path); known != stamps_.end()) return known->second;
    std::shared_ptr<const std::string> bytes = fetch(path);
    if (!bytes) return std::nullopt;
    const FileStamp stamp{0, bytes->size()};
    if (!addedNameIn(path).empty()) return stamp;
    unread_ = {path, std::move(bytes)};
    return stamps_[path] = stamp;
}

Result<std::string> HostFiles::read(const std::string& path, std::uintmax_t mostBytes) {
    if (isOnDisk(path)) return AssetReader::read(path, mostBytes);
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<const std::string> bytes = fetch(path);
    if (!bytes) return notFromHost();
    if (bytes->size() > mostBytes) return Problem{"", fmt::format("it is past the limit of {} MiB", mostBytes >> 20U)};
    return *bytes;
}

Result<std::shared_ptr<const FileReader>> HostFiles::open(const std::string& path) {
    if (isOnDisk(path)) return AssetReader::open(path);
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const std::string> bytes = fetch(path);
    if (!bytes) return notFromHost();
    return {std::make_shared<const MemoryFileReader>(std::move(bytes))};
}

}  // namespace covey
