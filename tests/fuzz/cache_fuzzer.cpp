// A changed byte only fails a checksum, which a test shows for each. So an input is what the checksums cover: a
// description, a zero, and the rows of two frames. It is sealed here as a file.

#include <unistd.h>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/cache/cache_format.h"
#include "tests/fuzz/trials.h"

namespace covey::fuzz {
namespace {

template <class T>
std::string bytesOf(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

std::string sealed(std::string_view description, std::string_view rows) {
    std::string file = bytesOf(CacheHeader());
    const auto addChunk = [&](ChunkHeader::Tag tag, std::string_view body) {
        const std::uint64_t offset = file.size();
        file.append(bytesOf(ChunkHeader{tag, std::uint32_t(body.size()), Hash().addText(body).value()})).append(body);
        return offset;
    };
    CacheTail tail{.descriptionOffset = addChunk(ChunkHeader::description, description), .frames = 2};
    const std::size_t count = rows.size() / sizeof(MemberRow) / 2;
    std::string index;
    for (std::int64_t frame = 0; frame < 2; ++frame) {
        const std::string_view own = rows.substr(frame * count * sizeof(MemberRow), count * sizeof(MemberRow));
        index += bytesOf(addChunk(ChunkHeader::frame,
                                  bytesOf(FrameHeader{frame}) +
                                      bytesOf(TrackEntry{std::uint32_t(count), Vec3(0), Hash().addText(own).value()})));
        file += own;
    }
    tail.indexOffset = addChunk(ChunkHeader::index, index);
    addChunk(ChunkHeader::tail, bytesOf(tail));
    return file;
}

void tryCache(std::string_view input) {
    const std::size_t end = std::min(input.find('\0'), input.size());
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("fuzz-{}.covey-cache", getpid());
    std::ofstream(path, std::ios::binary)
        << sealed(input.substr(0, end), input.substr(std::min(end + 1, input.size())));
    const Result<LoadedScene> scene = loadScene(R"({"format": "covey-scene", "version": 1, "entities": [
        {"id": "birds", "components": {"agent": {"solid": true}, "appearance": {"shape": "bird"}, "emitter": {}, "cache": {"file": ")" +
                                                path.string() + R"("},
            "layers": {"layers": [{"id": "late", "members": [0, 2], "delay": 0.02, "offset": [0, 1, 0]}]}}},
        {"id": "hawk", "components": {"agent": {"solid": true}, "behavior": {"goals": [{"id": "hunt", "type": "intercept", "target": "birds"}]}}}]})");
    requireNoErrors(scene.problems(), "the scene is valid, whatever its cache holds");
    tryRunning(*scene);
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace covey::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    covey::fuzz::tryCache(covey::fuzz::textOf(data, size));
    return 0;
}
