// What passes between the window's thread and the simulation's: requests go in, and reports come out.

#pragma once

#include <functional>
#include <variant>

#include "core/audio/active_voices.h"
#include "core/present/coloring.h"
#include "core/present/draw_list.h"
#include "core/present/flock_measures.h"
#include "core/present/inspection.h"
#include "core/present/view/camera_view.h"
#include "core/run/event_log.h"
#include "core/run/forecast.h"
#include "core/run/recording.h"
#include "core/run/value_trace.h"
#include "core/sim/cloth_grid.h"
#include "core/sim/profile.h"

namespace covey {

namespace request {

/// Another scene, at its start.
struct Open {
    LoadedScene scene;
    CommandLog script;
    bool keepsLog = true;  ///< As in Runner::Options.
};

/// A new version of the open scene. A run that is playing carries on, and one that is paused is simulated again up to
/// its playhead.
struct Edit {
    LoadedScene scene;
    bool isPaused = false;
};

/// The same, for files that have changed on disk.
struct ReloadAssets {
    bool isPaused = false;
};

struct Restart {};

/// To a tick of a fresh run.
struct Seek {
    std::int64_t tick = 0;
};

/// The run stays as far as it has got.
struct CancelSeek {};

/// Forward by whole ticks. With 0 it only shows the end of the present one.
struct Step {
    std::int64_t ticks = 0;
};

/// Forward to a moment that may lie between two ticks.
struct ShowMoment {
    double seconds = 0;
};

/// Time that has passed on the display. It moves the run or, while emitters are previewed, only those.
struct Advance {
    double seconds = 0;
    double mostSeconds = 0;  ///< What several of these add up to at most, so that a slow run never tries to catch up.
    std::int64_t lastTick = 0;
};

struct SolveClothWith {
    /// Called on the simulation's thread, once there is cloth. If it is empty or returns null, cloth is exact.
    std::function<std::shared_ptr<ClothSolver>()> open;
};

struct GetRecording {};

/// Only a new report, for new ViewOptions.
struct Refresh {};

}  // namespace request

using Request = std::variant<request::Open, request::Edit, request::ReloadAssets, request::Restart, request::Seek,
                             request::CancelSeek, request::Step, request::ShowMoment, request::Advance,
                             command::SetControl, command::SetProperty, command::MoveEntity, command::Send,
                             command::Broadcast, request::SolveClothWith, request::GetRecording, request::Refresh>;

/// How a run is looked at. Only the latest count, and they never change its motion.
struct ViewOptions {
    View view;
    float detail = 1;    ///< Multiplies the sizes on the screen by which levels of detail are chosen.
    bool thins = false;  ///< As in PackingOptions.
    /// Set while the view is through a camera of the scene, which may have moved or cut by the time of the picture.
    std::optional<CameraView> camera;
    std::vector<std::string> hidden;     ///< These entities and their descendants are not drawn.
    std::vector<std::string> previewed;  ///< Whose emitters run by themselves, while the scene is at its start.
    Watch watch;
    Subject subject;
    std::string coloring;  ///< What `colorMembers` takes. Empty for their own colors.
    bool isProfiled = false;
    bool measuresFlocks = false;
};

/// Where a run is, and what the simulation is still working toward.
struct RunStatus {
    enum class Work : std::uint8_t {
        None,
        Advancing,     ///< For a seek or a step. The picture shows how far it has got.
        PreRolling,    ///< There is no picture.
        Resimulating,  ///< After an edit. The picture is the old one with the edit in it, and so is out of date.
        Interrupted,   ///< By a request that starts the run again. There is no picture.
        OutOfMemory,   ///< The run is gone until the next edit or restart.
    };

    std::uint64_t serial = 0;  ///< Of the last request that it has taken.
    std::int64_t tick = 0;     ///< The one that the DrawList shows.
    std::int64_t targetTick = 0;
    Work work = Work::None;
    double shareDone = 1;        ///< Of a pre-roll or a resimulation, from 0 to 1.
    bool isClosingLoop = false;  ///< Then the share is of that.
};

struct RunTotals {
    std::size_t agents = 0;
    std::size_t particles = 0;
    Problems problems;  ///< As `World::problems`.
    std::vector<LoopSeam> seams;
    Problems crowding;  ///< While it plays, this is up to half a second old.
    std::string hash;   ///< Of the state. Empty while it is moving, since it takes a pass over all of it.
};

struct Report {
    RunStatus status;
    ViewOptions options;                       ///< Those that it was made for.
    std::shared_ptr<const DrawList> drawList;  ///< Null if there is no picture; then the rest may be empty too.
    bool hasNewAssets = false;                 ///< Whether files have been loaded again since the last DrawList.
    Inspection inspection;
    std::vector<LegendEntry> legend;
    std::vector<std::pair<std::string, FlockMeasures>> flocks;  ///< By id, if the options ask for them.
    std::shared_ptr<const ValueTrace::Samples> plot;            ///< Null unless the subject has one.
    RunTotals totals;
    std::optional<double> msPerTick;  ///< If there were ticks.
    Profile profile;
    std::shared_ptr<const EventLog> events;    ///< If they have changed.
    std::optional<ActiveVoices> activeVoices;  ///< If ticks were played.

    std::shared_ptr<const Recording> recording;  ///< If it was asked for.
};

}  // namespace covey
