#include <map>

#include <gmock/gmock.h>

#include "core/run/recording.h"
#include "core/schema/fields/value_check.h"
#include "tests/format/frozen.h"

namespace covey::test {
namespace {

/// Today's fields, by the names that fields.json has for them, and the values that the fixtures give each.
class Census {
public:
    struct Entry {
        const TypeDescriptor* descriptor;
        const Field* field;
    };

    Census() {
        list(Settings::descriptor(), "settings");
        list(EntityHeader::descriptor(), "entity");
        for (const Field& component : Components::descriptor().fields)
            list(*component.descriptors.front(), std::string(component.key));
        list(recordingDescriptor(), "input");

        for (const std::string name : frozenScenes) {
            const Value scene = json(frozenText(name + ".covey.json"));
            collect(Settings::descriptor(), scene["settings"]);
            for (const Value& entity : scene["entities"].items()) {
                collect(EntityHeader::descriptor(), entity);
                collect(Components::descriptor(), entity["components"]);
            }
        }
        collect(recordingDescriptor(), json(frozenText("states.input.json")));
    }

    std::map<std::string, Entry> entries;
    /// For a list of several kinds of item, their types too.
    std::map<const Field*, Value::Array> given;

private:
    void list(const TypeDescriptor& descriptor, const std::string& name) {
        for (const Field& field : descriptor.fields) {
            const std::string fieldName = name + '.' + std::string(field.key);
            entries[fieldName] = {&descriptor, &field};
            for (const TypeDescriptor* item : field.descriptors)
                list(*item, item->isKind ? fieldName + '.' + std::string(item->key) : fieldName);
        }
    }

    void collect(const TypeDescriptor& descriptor, const Value& record) {
        for (const Field& field : descriptor.fields) {
            const Value* value = record.find(field.key);
            if (!value) continue;
            given[&field].push_back(*value);
            if (field.type == FieldType::Record) collect(*field.descriptors.front(), *value);
            if (field.type != FieldType::List) continue;
            for (const Value& item : value->items()) {
                given[&field].push_back(item["type"]);
                if (const TypeDescriptor* itemDescriptor = field.descriptorOf(item)) collect(*itemDescriptor, item);
            }
        }
    }
};

class FrozenFields : public testing::Test {
protected:
    template <class Check>
    void forEachPin(const Check& check) {
        const Value pins = json(frozenText("fields.json"));
        ASSERT_FALSE(pins.members().empty());
        for (const auto& [name, pin] : pins.members()) {
            SCOPED_TRACE(name);
            if (const auto found = census.entries.find(name); found != census.entries.end())
                check(pin, *found->second.descriptor, *found->second.field);
            else
                ADD_FAILURE() << "this field is gone";
        }
    }

    Census census;
};

std::string objectionTo(const Field& field, const Value& value) {
    if (field.type == FieldType::NamedNumbers) return objectionTo(*field.entry, value.members().at(0).value);
    return checkValue(field, value).value_or(Problem{}).message;
}

TEST_F(FrozenFields, KeepTheirDefaults) {
    forEachPin([](const Value& pin, const TypeDescriptor& /*descriptor*/, const Field& field) {
        if (const Value* pinned = pin.find("default")) {
            EXPECT_FALSE(field.isRequired());
            EXPECT_EQ(field.defaultValue, *pinned);
        }
    });
}

TEST_F(FrozenFields, TakeAllThatTheyTook) {
    forEachPin([](const Value& pin, const TypeDescriptor& descriptor, const Field& field) {
        for (const char* key : {"takes", "choices"})
            for (const Value& value : pin[key].items()) EXPECT_EQ(objectionTo(field, value), "");
        for (const Value& kind : pin["kinds"].items())
            EXPECT_NE(field.descriptorOf(Value::Object{{"type", kind}}), nullptr) << kind;
        EXPECT_TRUE(descriptor.takesProperties || !pin["property"].flag());
    });
}

TEST_F(FrozenFields, AreAllSetInTheFixtures) {
    forEachPin([&](const Value& pin, const TypeDescriptor& /*descriptor*/, const Field& field) {
        const Value::Array& given = census.given[&field];
        EXPECT_THAT(given, testing::Contains(testing::Ne(pin["default"])));
        for (const Value& choice : pin["choices"].items()) EXPECT_THAT(given, testing::Contains(choice));
        // The actions on leaving a state are those on entering one.
        if (field.key == "onExit") return;
        for (const Value& kind : pin["kinds"].items()) EXPECT_THAT(given, testing::Contains(kind));
    });
}

}  // namespace
}  // namespace covey::test
