#pragma once

#include "core/api/hosted_run.h"
#include "core/present/driving.h"

namespace covey {

/// Gives a page's keys, pointer and gamepads to a scene's controllers.
class PageControls {
public:
    /// `input` is the JSON of src/input.ts's InputState. It is sent again by each `send`, as the view may have moved.
    void take(const Value& input);
    /// False unless there is a slingshot at this pixel to take hold of.
    bool grab(const ResolvedScene& scene, Vec2 pixel, const View& view);
    /// Tells the run of whatever the input means that it does not know yet.
    void send(HostedRun& run, const View& view);
    /// For when the run has lost what it was told.
    void forget() { sent_.clear(); }

    /// The JSON of src/playback.ts's Controls.
    Value describe(const World& world) const;

private:
    InputState state_;
    std::map<std::string, Control> sent_;
};

}  // namespace covey
