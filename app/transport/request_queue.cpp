#include "app/transport/request_queue.h"

namespace covey {

namespace {

template <class... Kinds>
bool isOneOf(const Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

// Each `absorbs` says whether the later request does the earlier one's work too, and changes it so that it does.

template <class Later>
bool absorbs(Later& /*later*/, const Request& earlier) {
    return isOneOf<request::Refresh>(earlier);
}

bool absorbs(request::Open& /*later*/, const Request& earlier) {
    return !isOneOf<request::SolveClothWith, request::GetRecording>(earlier);
}

bool absorbs(request::Edit& later, const Request& earlier) {
    const auto* edit = std::get_if<request::Edit>(&earlier);
    later.isPaused = later.isPaused || (edit && edit->isPaused);
    return edit != nullptr;
}

bool absorbs(request::Restart& /*later*/, const Request& earlier) {
    return isOneOf<request::Seek, request::Step, request::Advance, command::SetControl, command::MoveEntity,
                   command::Send, command::Broadcast>(earlier);
}

bool absorbs(request::Seek& /*later*/, const Request& earlier) {
    return isOneOf<request::Seek, request::Step, request::Advance>(earlier);
}

bool absorbs(request::Step& /*later*/, const Request& earlier) { return isOneOf<request::Advance>(earlier); }

bool absorbs(request::Advance& later, const Request& earlier) {
    const auto* advance = std::get_if<request::Advance>(&earlier);
    if (advance) later.seconds += advance->seconds;
    return advance != nullptr;
}

bool absorbs(command::SetProperty& later, const Request& earlier) {
    const auto* set = std::get_if<command::SetProperty>(&earlier);
    return set && set->entity == later.entity && set->property == later.property;
}

bool absorbs(command::MoveEntity& later, const Request& earlier) {
    const auto* move = std::get_if<command::MoveEntity>(&earlier);
    return move && move->entity == later.entity && (later.rotation || !move->rotation);
}

}  // namespace

std::uint64_t RequestQueue::post(Request request, ViewOptions options) {
    const std::lock_guard lock(mutex_);
    std::erase_if(waiting_.requests, [&](const Request& earlier) {
        return std::visit([&](auto& later) { return absorbs(later, earlier); }, request);
    });
    if (isOneOf<request::Open, request::Restart>(request)) isInterrupted_ = true;
    waiting_.requests.push_back(std::move(request));
    waiting_.options = std::move(options);
    hasRequests_ = true;
    wakeUp_.notify_one();
    return ++waiting_.serial;
}

std::optional<RequestQueue::Batch> RequestQueue::take(bool blocks) {
    std::unique_lock lock(mutex_);
    wakeUp_.wait(lock, [&] { return !blocks || hasRequests_ || isClosed_; });
    if (isClosed_) return std::nullopt;
    hasRequests_ = isInterrupted_ = false;
    return Batch{std::exchange(waiting_.requests, {}), waiting_.options, waiting_.serial};
}

void RequestQueue::close() {
    const std::lock_guard lock(mutex_);
    isClosed_ = true;
    isInterrupted_ = true;
    wakeUp_.notify_one();
}

}  // namespace covey
