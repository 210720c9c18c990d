// A changed byte only fails the checksum, which a test shows for each. So an input is sealed here before it is loaded,
// into the scene that the frozen saved game is from.

#include "core/api/call_error.h"
#include "core/api/hosted_run.h"
#include "core/sim/saved_tables.h"
#include "tests/fuzz/trials.h"

namespace covey::fuzz {
namespace {

/// It has no files, so that an input cannot name one.
HostedRun& campRun() {
    static HostedRun run = [] {
        const std::string text = *AssetReader().read(COVEY_SAVED_SCENE, 1U << 20U);
        const auto noFile = [](void*, const char*, std::size_t*) -> const void* { return nullptr; };
        return HostedRun(text, "", "", 1, {nullptr, noFile, nullptr});
    }();
    return run;
}

void trySavedGame(std::string bytes) try {
    sealSavedGame(bytes);
    HostedRun& run = campRun();
    run.loadGame(bytes);
    for (int tick = 0; tick < 4; ++tick) run.step();
    run.saveGame();
} catch (const CallError& error) {
    require(error.status == COVEY_ERROR_SAVED_GAME || error.status == COVEY_ERROR_SCENE, error.what());
}

}  // namespace
}  // namespace covey::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    covey::fuzz::trySavedGame(std::string(covey::fuzz::textOf(data, size)));
    return 0;
}
