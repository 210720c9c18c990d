#pragma once

#include <map>
#include <mutex>

#include <covey.h>

#include "core/assets/asset_reader.h"

namespace covey {

/// Files that a game has handed over, by name. A name is made of a hash of the bytes, so it never means two things.
using AddedFiles = std::map<std::string, std::shared_ptr<const std::string>, std::less<>>;

/// The assets of a hosted run: those that the game has added, and then the host's or, if it has no reader, the disk's.
class HostFiles : public AssetReader {
public:
    explicit HostFiles(const covey_host& host) : host_(host) {}

    /// It can be read, under this name in any folder, for as long as something else holds the bytes. If equal ones are
    /// held already, `bytes` is made to share those.
    std::string add(std::shared_ptr<const std::string>& bytes);
    /// The name in a path, if that is of an added file. Otherwise it is empty.
    static std::string_view addedNameIn(std::string_view path);

    std::optional<FileStamp> stampOf(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::uintmax_t mostBytes) override;
    Result<std::shared_ptr<const FileReader>> open(const std::string& path) override;

private:
    bool isOnDisk(const std::string& path) const { return !host_.read_file && addedNameIn(path).empty(); }
    /// Null if there is no such file.
    std::shared_ptr<const std::string> fetch(const std::string& path);

    covey_host host_;
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const std::string>, std::less<>> added_;
    std::map<std::string, FileStamp> stamps_;  ///< A host's file is taken never to change.
    /// Fetched for its stamp, and kept for the reading that follows.
    std::pair<std::string, std::shared_ptr<const std::string>> unread_;
};

}  // namespace covey
