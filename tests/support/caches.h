#pragma once

#include <fstream>
#include <stdexcept>

#include "core/io/export/bake/export_sink.h"
#include "core/io/export/cache/cache_writer.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/scenes.h"

namespace covey::test {

/// A cache is one stream of bytes. Through this sink its sprites have no pictures.
class StreamSink : public ExportSink {
public:
    explicit StreamSink(const std::string& path) : file_(path, std::ios::binary) {}

    void write(std::string_view bytes) override { file_ << bytes; }
    std::string writeBeside(const std::string& /*name*/, std::string_view /*bytes*/) override { refuse(); }
    std::uint64_t stash(std::string_view /*bytes*/) override { refuse(); }
    void fetch(std::uint64_t /*place*/, std::span<char> /*bytes*/) override { refuse(); }
    std::shared_ptr<const std::string> pngOf(const std::string& /*image*/) override { return nullptr; }
    std::shared_ptr<const std::string> pngOfTexture(const std::shared_ptr<const std::string>& /*bytes*/) override {
        return nullptr;
    }
    void report(double /*share*/) override {}

private:
    [[noreturn]] static void refuse() { throw std::logic_error("a cache has asked for more than a stream"); }

    std::ofstream file_;
};

/// By default of the whole run, with its pre-roll.
inline void writeCacheOf(const LoadedScene& scene, const std::string& path, std::optional<BakeRange> range = {},
                         const std::vector<std::string>& only = {}) {
    const Settings& settings = scene.resolved->settings;
    StreamSink sink(path);
    Runner runner(scene);
    const Result<CacheBake> notes =
        writeCache(runner, range.value_or(BakeRange{settings.loops() ? 0 : settings.firstTick(), settings.lastTick()}),
                   {only, !only.empty()}, sink);
    if (!notes) throw std::runtime_error(describe(notes.problems()));
}

inline LoadedScene lockedTo(const LoadedScene& scene, const std::string& id, const std::string& path) {
    return edited(scene, id + ".cache", writeJsonLine(Value::Object{{"file", path}}));
}

}  // namespace covey::test
