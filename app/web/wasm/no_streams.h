// Comes before tinygltf, which builds its messages with std::stringstream. That would bring all of the C++ library's
// locales into the download.

#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include <nlohmann/json.hpp>

namespace std {

struct covey_message {
    template <class T>
    covey_message& operator<<(const T& part) {
        if constexpr (is_arithmetic_v<T>)
            text += to_string(part);
        else
            text += part;
        return *this;
    }
    covey_message& operator<<(ostream& (* /*endl*/)(ostream&)) { return *this << "\n"; }
    string str() const { return text; }

    string text;
};

}  // namespace std

#define stringstream covey_message
