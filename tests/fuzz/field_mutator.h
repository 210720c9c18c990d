#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "core/schema/fields/field.h"

namespace covey::fuzz {

/// Changes JSON as its tables allow, with a liking for the ends of ranges. Changed bytes alone would seldom get past
/// the checks, and so seldom reach a tick.
class FieldMutator {
public:
    explicit FieldMutator(unsigned seed) : random_(seed) {}

    /// From 0 to `count` - 1.
    std::size_t below(std::size_t count) { return random_() % count; }
    /// Sets, adds or removes one thing, at any depth.
    void mutate(const TypeDescriptor& descriptor, Value& record);

    // What references are set to.
    std::vector<std::string> entityIds{"a"};
    std::vector<std::string> itemIds{"a"};

private:
    template <class List>
    const auto& oneOf(const List& list) {
        return list[below(list.size())];
    }
    void mutateList(const Field& field, Value::Array& items);
    Value valueFor(const Field& field);
    Value itemFor(const Field& field, double time);
    double numberFor(const Field& field);
    Value vectorFor(const Field& field);
    std::string textFor(const Field& field);

    std::minstd_rand random_;
};

/// For LLVMFuzzerCustomMutator. Three times in four it lets `change` at the parsed JSON; else it changes bytes.
std::size_t mutateJson(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed,
                       const std::function<void(FieldMutator&, Value& root)>& change);

}  // namespace covey::fuzz
