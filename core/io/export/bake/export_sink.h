#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace covey {

/// All that a bake needs from outside. Any of these may throw to stop it; the writers let that pass.
class ExportSink {
public:
    ExportSink() = default;
    ExportSink(const ExportSink&) = delete;
    ExportSink& operator=(const ExportSink&) = delete;
    virtual ~ExportSink() = default;

    /// Appends to the file.
    virtual void write(std::string_view bytes) = 0;
    /// For a file that goes with it. The name is relative to its folder. Returns the name that the file gets, which is
    /// another if a different file has this one.
    virtual std::string writeBeside(const std::string& name, std::string_view bytes) = 0;

    /// Puts bytes away until the bake is over. Returns where to fetch them.
    virtual std::uint64_t stash(std::string_view bytes) = 0;
    virtual void fetch(std::uint64_t place, std::span<char> bytes) = 0;

    /// The picture that a scene's image field names, as a PNG. Null if it cannot be read.
    virtual std::shared_ptr<const std::string> pngOf(const std::string& image) = 0;
    /// A model's texture of another type, such as WebP, as a PNG. Null if it cannot be read.
    virtual std::shared_ptr<const std::string> pngOfTexture(const std::shared_ptr<const std::string>& bytes) = 0;

    /// From 0 to 1. It is called often.
    virtual void report(double shareDone) = 0;
};

}  // namespace covey
