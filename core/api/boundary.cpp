#include "core/api/boundary.h"

#include <cfenv>
#include <cmath>
#include <new>

#include <fmt/format.h>

#include "core/schema/fields/field.h"

const char* covey_world::keep(std::string_view text) {
    const auto known = texts.find(text);
    return (known != texts.end() ? known : texts.emplace(text).first)->c_str();
}

namespace covey {
namespace {

constexpr const char* outOfMemory = "there is not enough memory";

thread_local std::string lastMessage;
thread_local const char* lastText = "";

covey_status failWith(covey_status status, const char* message) noexcept {
    try {
        lastMessage = message;
        lastText = lastMessage.c_str();
    } catch (const std::bad_alloc&) {
        lastText = outOfMemory;
    }
    return status;
}

/// Games flush tiny numbers to zero, change the rounding or trap on infinity, and each would change a run.
class DefaultArithmetic {
public:
    DefaultArithmetic() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultArithmetic() { std::fesetenv(&callers_); }
    DefaultArithmetic(const DefaultArithmetic&) = delete;
    DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;

private:
    std::fenv_t callers_{};
};

}  // namespace

covey_status guardedCall(void (*call)(const void* work), const void* work) noexcept {
    const DefaultArithmetic arithmetic;
    try {
        call(work);
        return COVEY_OK;
    } catch (const CallError& refusal) {
        return failWith(refusal.status, refusal.what());
    } catch (const std::bad_alloc&) {
        return failWith(COVEY_ERROR_INTERNAL, outOfMemory);
    } catch (const std::exception& error) {
        return failWith(COVEY_ERROR_INTERNAL, error.what());
    } catch (...) {
        return failWith(COVEY_ERROR_INTERNAL, "an unknown exception");
    }
}

const char* lastError() noexcept { return lastText; }

Vec3 vectorArgument(const float* values, const char* name) {
    required(values, name);
    const Vec3 vector(values[0], values[1], values[2]);
    for (int axis = 0; axis < 3; ++axis)
        if (std::isnan(vector[axis]) || std::abs(vector[axis]) > largestNumber)
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("{}: expected numbers from -1e9 to 1e9, but found {}", name, vector[axis]));
    return vector;
}

std::optional<Vec3> optionalVector(const float* values, const char* name) {
    return values ? std::optional(vectorArgument(values, name)) : std::nullopt;
}

HostedRun& soundRun(covey_world* world) {
    if (required(world, "world")->isBroken)
        throw CallError(COVEY_ERROR_INTERNAL,
                        "an earlier call left the world half changed; restore a snapshot or free it");
    return world->run;
}

}  // namespace covey
