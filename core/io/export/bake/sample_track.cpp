#include "core/io/export/bake/sample_track.h"

namespace covey {

void ByteTrack::add(std::string_view bytes) {
    constexpr std::size_t mostWaiting = std::size_t{64} << 10U;
    const Header header{momentCount_++, bytes.size()};
    if (changes_ > 0 && bytes == latest_) return;
    ++changes_;
    bytes_ += bytes.size();
    latest_ = bytes;
    waiting_.append(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
    if (waiting_.size() < mostWaiting) return;
    stashed_.push_back({sink_->stash(waiting_), waiting_.size()});
    waiting_.clear();
}

void ByteTrack::play(const std::function<void(std::size_t, std::string_view)>& visit) const {
    std::size_t moment = 0;
    std::string current;
    const auto playChanges = [&](std::string_view changes) {
        while (!changes.empty()) {
            Header header;
            std::memcpy(&header, changes.data(), sizeof header);
            for (; moment < header.moment; ++moment) visit(moment, current);
            current = changes.substr(sizeof header, header.bytes);
            changes.remove_prefix(sizeof header + header.bytes);
        }
    };
    std::string fetched;
    for (const auto& [place, bytes] : stashed_) {
        fetched.resize(bytes);
        sink_->fetch(place, fetched);
        playChanges(fetched);
    }
    playChanges(waiting_);
    for (; moment < momentCount_; ++moment) visit(moment, current);
}

}  // namespace covey
