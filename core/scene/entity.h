#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/schema/value.h"

namespace covey {

struct Table;

/// An entity's fields, but for its components.
struct EntityHeader {
    std::string id;
    std::string name;
    std::string parent;
    std::vector<std::string> tags;
    bool isTemplate = false;
    std::string basedOn;

    static const Table& table();
};

/// An entity as its user wrote it: only what is set, unknown keys included. Immutable, so copies share their data.
class Entity {
public:
    explicit Entity(Value json) : json_(std::make_shared<const Value>(std::move(json))) {}

    const Value& json() const { return *json_; }
    const std::string& id() const { return json()["id"].text(); }
    /// Its name, or its id if it has none.
    const std::string& label() const;
    const std::string& parent() const { return json()["parent"].text(); }
    const std::string& basedOn() const { return json()["basedOn"].text(); }
    bool isTemplate() const { return json()["template"].flag(); }
    const Value& components() const { return json()["components"]; }

    bool operator==(const Entity& other) const { return json_ == other.json_ || json() == other.json(); }

private:
    std::shared_ptr<const Value> json_;
};

}  // namespace covey
