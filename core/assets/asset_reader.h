#pragma once

#include <memory>
#include <span>

#include "core/base/problem.h"

namespace covey {

/// Changes when a file does.
struct FileStamp {
    std::int64_t modified = 0;
    std::uintmax_t bytes = 0;

    /// Nothing unless the path, in UTF-8, is that of a plain file on the disk.
    static std::optional<FileStamp> of(const std::string& path);

    bool operator==(const FileStamp&) const = default;
};

/// The end of a message about a missing file. It is empty unless one is there whose path differs only in its case, as
/// happens to a scene from Windows or macOS.
std::string pathCaseHint(const std::string& path);
inline Problem noSuchFile(const std::string& path) { return {"", "there is no such file" + pathCaseHint(path)}; }

/// From the disk. The path is in UTF-8.
Result<std::string> readBytes(const std::string& path, std::uintmax_t mostBytes);

/// An open file that is too large to be read whole. Any thread may read.
class FileReader {
public:
    FileReader() = default;
    virtual ~FileReader() = default;
    FileReader(const FileReader&) = delete;
    FileReader& operator=(const FileReader&) = delete;

    /// In bytes, as it was opened.
    virtual std::uint64_t size() const = 0;
    /// False unless it fills all of `bytes`.
    virtual bool read(std::uint64_t offset, std::span<std::byte> bytes) const = 0;
};

/// Where assets come from. This one reads the disk, and a host with another source overrides it.
class AssetReader {
public:
    AssetReader() = default;
    virtual ~AssetReader() = default;
    AssetReader(const AssetReader&) = delete;
    AssetReader& operator=(const AssetReader&) = delete;

    /// Nothing if there is no such file.
    virtual std::optional<FileStamp> stampOf(const std::string& path) { return FileStamp::of(path); }
    virtual Result<std::string> read(const std::string& path, std::uintmax_t mostBytes) {
        return readBytes(path, mostBytes);
    }
    virtual Result<std::shared_ptr<const FileReader>> open(const std::string& path);
};

}  // namespace covey
