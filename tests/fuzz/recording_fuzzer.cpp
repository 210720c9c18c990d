#include "core/run/recording.h"
#include "tests/fuzz/field_mutator.h"
#include "tests/fuzz/trials.h"

namespace covey::fuzz {
namespace {

/// It has each kind of controller, and small counts, so that `tryRunning` leaves it as it is.
const LoadedScene& playedScene() {
    static const LoadedScene scene = *loadScene(R"({"format": "covey-scene", "version": 1, "entities": [
        {"id": "walker", "components": {
            "properties": {"values": [{"id": "pace", "value": 4}, {"id": "near", "value": 2, "min": 1, "max": 9}]},
            "agent": {"maxSpeed": "$pace", "plane": "xz", "solid": true},
            "controller": {"buttons": [{"id": "attack"}, {"id": "jump"}]},
            "stateMachine": {"states": [{"id": "calm"}, {"id": "wild"}], "transitions": [
                {"from": "calm", "to": "wild", "when": [{"type": "closerThan", "target": "lure", "distance": "$near"}]}]}}},
        {"id": "lure", "components": {"spawner": {"count": 2}, "controller": {"mode": "pointer"}}},
        {"id": "stone", "components": {"agent": {}, "controller": {"mode": "slingshot"}}}]})");
    return scene;
}

void changeRecording(FieldMutator& mutator, Value& root) {
    mutator.entityIds = {"walker", "lure", "stone", "attack"};
    mutator.itemIds = {"pace", "near"};
    mutator.mutate(recordingDescriptor(), root);
}

void tryRecording(std::string_view text) {
    const LoadedScene& played = playedScene();
    const Result<CommandLog> recording = readRecording(text, played);
    if (!recording) {
        require(firstError(recording.problems()), "a refusal has an error");
        return;
    }
    const std::string saved = writeRecording(*recording);
    const Result<CommandLog> again = readRecording(saved, played);
    requireNoErrors(again.problems(), "what is saved can be opened");
    require(writeRecording(*again) == saved, "saving twice changes nothing");
    tryRunning(played, *recording);
}

}  // namespace
}  // namespace covey::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    return covey::fuzz::mutateJson(data, size, room, seed, covey::fuzz::changeRecording);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    covey::fuzz::tryRecording(covey::fuzz::textOf(data, size));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
