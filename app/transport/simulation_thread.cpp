#include "app/transport/simulation_thread.h"

#include "app/transport/simulation.h"

namespace covey {

namespace {

using namespace std::chrono_literals;

/// Ticks run for no longer than this before there is a picture, if another request waits.
constexpr auto shortSlice = 60ms;
/// The same if none does, or in a pre-roll, which has no picture until it is done.
constexpr auto longSlice = 300ms;
constexpr auto forecastSlice = 35ms;

}  // namespace

SimulationThread::~SimulationThread() {
    queue_.close();
    thread_.join();
}

void SimulationThread::serve(std::size_t checkpointBytes, const Listener& listener) {
    Simulation simulation(checkpointBytes, queue_.interruption());
    while (std::optional<RequestQueue::Batch> batch =
               queue_.take(!simulation.hasWork() && !simulation.isForecasting() && !simulation.isPlotting())) {
        // An edit shows in the picture at once, even if it takes long to simulate.
        const bool isNew = !batch->requests.empty();
        const auto hasTime = [&](std::chrono::steady_clock::duration taken) {
            return taken < ((isNew || queue_.hasRequests()) && !simulation.isPreRolling() ? shortSlice : longSlice);
        };
        try {
            for (Request& request : batch->requests) simulation.handle(std::move(request));
            if (isNew || simulation.hasWork()) {
                Report report = simulation.work(batch->options, hasTime);
                report.status.serial = batch->serial;
                listener.onReport(std::move(report));
            }
            // It gets a slice after each batch, so that a stream of edits cannot starve it.
            if (simulation.isForecasting())
                listener.onForecast(simulation.forecast([](auto taken) { return taken < forecastSlice; }));
            else if (simulation.isPlotting())
                listener.onPlot(simulation.plot([](auto taken) { return taken < forecastSlice; }));
        } catch (const std::bad_alloc&) {
            simulation.discardRun();
            listener.onReport({.status = {.serial = batch->serial, .work = RunStatus::Work::OutOfMemory}});
        }
    }
}

}  // namespace covey
