#pragma once

namespace covey {

using TypeKey = const void*;

/// Stands for a type, as typeid does. The web player is built without that, whose names would add to its download.
template <class T>
TypeKey typeKey() {
    static char own = 0;
    return &own;
}

}  // namespace covey
