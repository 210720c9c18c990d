#include "core/audio/downmix.h"

#include <array>
#include <sndfile.hh>
#include <string_view>

namespace covey {
namespace {

// A layout has a letter for each channel: L and R in front, C for a center, l and r for a surround, and e for the LFE.
// These go by the number of channels, less one.
constexpr std::array<std::string_view, 8> wavLayouts{"L",     "LR",     "LRC",     "LRlr",
                                                     "LRClr", "LRCelr", "LRCeClr", "LRCelrlr"};
constexpr std::array<std::string_view, 8> oggLayouts{"L",     "LR",     "LCR",     "LRlr",
                                                     "LCRlr", "LCRlre", "LCRlrCe", "LCRlrlre"};

char letterOfSpeaker(int speaker) {
    switch (speaker) {
        case SF_CHANNEL_MAP_LEFT:
        case SF_CHANNEL_MAP_FRONT_LEFT:
        case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 'L';
        case SF_CHANNEL_MAP_RIGHT:
        case SF_CHANNEL_MAP_FRONT_RIGHT:
        case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 'R';
        case SF_CHANNEL_MAP_REAR_LEFT:
        case SF_CHANNEL_MAP_SIDE_LEFT:
        case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
        case SF_CHANNEL_MAP_TOP_REAR_LEFT: return 'l';
        case SF_CHANNEL_MAP_REAR_RIGHT:
        case SF_CHANNEL_MAP_SIDE_RIGHT:
        case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
        case SF_CHANNEL_MAP_TOP_REAR_RIGHT: return 'r';
        case SF_CHANNEL_MAP_LFE: return 'e';
        default: return 'C';
    }
}

std::string layoutOf(SndfileHandle& file) {
    const auto channels = std::size_t(file.channels());
    std::vector<int> speakers(channels);
    std::string layout;
    if (channels > 2 && file.command(SFC_GET_CHANNEL_MAP_INFO, speakers.data(), int(channels * sizeof(int))) == SF_TRUE)
        for (const int speaker : speakers) layout += letterOfSpeaker(speaker);
    else
        layout = ((file.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? oggLayouts : wavLayouts)
                     .at(std::min(channels, wavLayouts.size()) - 1);
    layout.resize(channels, 'C');
    return layout;
}

Vec2 gainOfLetter(char letter) {
    constexpr float halfPower = 0.7071F;
    switch (letter) {
        case 'L': return {1, 0};
        case 'R': return {0, 1};
        case 'l': return {halfPower, 0};
        case 'r': return {0, halfPower};
        case 'e': return Vec2(0.5F);
        default: return Vec2(halfPower);
    }
}

}  // namespace

std::vector<Vec2> downmixGains(SndfileHandle& file) {
    std::vector<Vec2> gains;
    for (const char letter : layoutOf(file)) gains.push_back(gainOfLetter(letter));
    return gains;
}

}  // namespace covey
