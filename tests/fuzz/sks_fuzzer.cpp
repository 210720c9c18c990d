#include "core/io/import/emitters/emitter_draft.h"
#include "core/io/import/emitters/property_list.h"
#include "tests/fuzz/trials.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace covey;
    const Result<PropertyList> list = readPropertyList(fuzz::textOf(data, size));
    if (list) fuzz::tryImported(readSpriteKit(list->root, fuzz::anyTextures()));
    return 0;
}
