#pragma once

#include <functional>
#include <thread>

#include "app/transport/messages.h"
#include "app/transport/request_queue.h"
#include "core/run/forecast.h"

namespace covey {

/// Runs a Simulation on a thread of its own, so that the window never waits.
class SimulationThread {
public:
    /// Both are called on the simulation's thread. A forecast is reported again and again as it grows.
    struct Listener {
        std::function<void(Report)> onReport;
        std::function<void(PredictedTrails)> onForecast;
        std::function<void(std::shared_ptr<const ValueTrace::Samples>)> onPlot;
    };

    SimulationThread(std::size_t checkpointBytes, Listener listener)
        : thread_([this, checkpointBytes, listener = std::move(listener)] { serve(checkpointBytes, listener); }) {}
    ~SimulationThread();
    SimulationThread(const SimulationThread&) = delete;
    SimulationThread& operator=(const SimulationThread&) = delete;

    RequestQueue& queue() { return queue_; }

private:
    void serve(std::size_t checkpointBytes, const Listener& listener);

    RequestQueue queue_;
    std::thread thread_;
};

}  // namespace covey
