#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <covey.h>

#include "core/api/call_error.h"
#include "core/api/hosted_run.h"
#include "core/api/readings.h"

// What every call of the C interface needs on its way in and out.

struct covey_world {
    /// A copy with a closing zero, which lasts as long as the world. Equal texts get the same one.
    const char* keep(std::string_view text);

    covey::HostedRun run;
    std::set<std::string, std::less<>> texts;
    covey::Readings readings;
    // What the calls that give texts or bytes last gave.
    std::string warnings;
    std::string field;
    std::string savedGame;
    bool isBroken = false;  ///< Whether an exception has cut a change short.
};

struct covey_snapshot {
    covey::HostedRun::Snapshot snapshot;
};

namespace covey {

/// Runs `work` with the default rounding, whatever the caller has set, and turns what it throws into the last error.
covey_status guardedCall(void (*call)(const void* work), const void* work) noexcept;
const char* lastError() noexcept;

template <class Work>
covey_status guarded(const Work& work) noexcept {
    return guardedCall([](const void* erased) { (*static_cast<const Work*>(erased))(); }, &work);
}

// These refuse what the header does not allow. `name` is the parameter's.

template <class T>
T* required(T* pointer, const char* name) {
    if (!pointer) throw CallError(COVEY_ERROR_ARGUMENT, std::string(name) + ": it is NULL");
    return pointer;
}
double numberArgument(double value, const char* name);
float shareArgument(float share, const char* name);
float radiusArgument(float radius);
Vec3 vectorArgument(const float* values, const char* name);
std::optional<Vec3> optionalVector(const float* values, const char* name);
HostedRun& intactRun(covey_world* world);
inline Frame frameAt(const HostedRun& run, float blend) { return Frame(run.world(), shareArgument(blend, "blend")); }

/// `work` takes the world's run, and only reads it.
template <class Work>
covey_status reading(covey_world* world, const Work& work) noexcept {
    return guarded([&] { work(std::as_const(intactRun(world))); });
}

template <class Work>
covey_status changing(covey_world* world, const Work& work) noexcept {
    return guarded([&] {
        HostedRun& run = intactRun(world);
        world->readings.forget();
        try {
            work(run);
        } catch (const CallError&) {
            throw;
        } catch (...) {
            world->isBroken = true;
            throw;
        }
    });
}

}  // namespace covey
