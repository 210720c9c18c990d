#include "core/base/math/curve.h"

#include <cstddef>

namespace covey {
namespace {

float mix(float from, float to, float share) { return from + (to - from) * share; }

Color mix(const Color& from, const Color& to, float share) {
    return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share), mix(from.a, to.a, share)};
}

}  // namespace

template <class T>
T Keyed<T>::at(float time) const {
    if (time < keys.front().time) return keys.front().value;
    for (std::size_t next = 1; next < keys.size(); ++next) {
        const Key& from = keys[next - 1];
        const Key& to = keys[next];
        if (time < to.time) return mix(from.value, to.value, (time - from.time) / (to.time - from.time));
    }
    return keys.back().value;
}

template struct Keyed<float>;
template struct Keyed<Color>;

}  // namespace covey
