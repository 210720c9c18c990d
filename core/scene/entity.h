#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/schema/json/value.h"

namespace covey {

struct TypeDescriptor;

/// An entity's fields, but for its components.
struct EntityHeader {
    std::string id;
    std::string name;
    std::string parent;
    std::vector<std::string> tags;
    bool isTemplate = false;
    std::string basedOn;
    std::string importedFrom;
    std::string seedId;

    static const TypeDescriptor& descriptor();
};

/// An entity as its user wrote it: only what is set, unknown keys included. Immutable, so copies share their data.
class Entity {
public:
    explicit Entity(Value json);

    const Value& json() const { return data_->json; }
    const std::string& id() const { return data_->id; }
    /// Its name, or its id if it has none.
    const std::string& label() const;
    const std::string& parent() const { return data_->parent; }
    const std::string& basedOn() const { return data_->basedOn; }
    bool isTemplate() const { return data_->isTemplate; }
    const Value& components() const { return json()["components"]; }

    bool operator==(const Entity& other) const { return data_ == other.data_ || json() == other.json(); }

private:
    /// The links are copied out, because each edit reads those of every entity.
    struct Data {
        std::string id;
        std::string parent;
        std::string basedOn;
        bool isTemplate = false;
        Value json;
    };

    std::shared_ptr<const Data> data_;
};

}  // namespace covey
