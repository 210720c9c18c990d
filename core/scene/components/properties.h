#pragma once

#include <string>
#include <vector>

namespace covey {

struct TypeDescriptor;

struct Property {
    std::string id;
    double value = 0;
    double min = 0;
    double max = 10;
    std::string help;
    bool exposed = false;

    static const TypeDescriptor& descriptor();
};

struct Properties {
    std::vector<Property> values;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
