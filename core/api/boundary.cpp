#include "core/api/boundary.h"

#include <cmath>
#include <new>

#include <fmt/format.h>

#include "core/api/default_arithmetic.h"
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

double numberArgument(double value, const char* name) {
    if (std::isnan(value) || std::abs(value) > largestNumber)
        throw CallError(COVEY_ERROR_ARGUMENT,
                        fmt::format("{}: expected numbers from -1e9 to 1e9, but found {}", name, value));
    return value;
}

float shareArgument(float share, const char* name) {
    if (std::isnan(share) || share < 0 || share > 1)
        throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("{}: expected 0 to 1, but found {}", name, share));
    return share;
}

float radiusArgument(float radius) {
    if (std::isnan(radius) || radius <= 0)
        throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("radius: expected more than 0, but found {}", radius));
    return radius;
}

Vec3 vectorArgument(const float* values, const char* name) {
    for (const float value : std::span(required(values, name), 3)) numberArgument(value, name);
    return {values[0], values[1], values[2]};
}

std::optional<Vec3> optionalVector(const float* values, const char* name) {
    return values ? std::optional(vectorArgument(values, name)) : std::nullopt;
}

HostedRun& intactRun(covey_world* world) {
    if (required(world, "world")->isBroken)
        throw CallError(COVEY_ERROR_INTERNAL,
                        "an earlier call left the world half changed; restore a snapshot or free it");
    return world->run;
}

}  // namespace covey
