#include "core/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace covey {

Hash& Hash::addBytes(std::span<const std::byte> bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
    return *this;
}

}  // namespace covey
