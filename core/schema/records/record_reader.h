#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/base/problem.h"
#include "core/schema/fields/field.h"
#include "core/schema/fields/name_use.h"
#include "core/schema/records/field_path.h"

namespace covey {

/// A text that names something else in the scene.
struct Reference {
    std::string where;
    TextKind kind = TextKind::Entity;
    std::string name;  ///< Empty if none is chosen.
    bool isOptional = false;
};

/// What a name after "$" stands for.
struct NamedNumber {
    double value = 0;          ///< A property's, or a typical one of a number that each member has.
    bool isPerMember = false;  ///< Whether it is a counter or a fact.
};

/// A field that is "$name".
struct PropertyUse : NameUse {
    FieldPath field;  ///< From the record that was read.
    NamedNumber named;
    std::string owner;  ///< The id of what has the property. The caller fills it in.
};

/// Checks JSON against type descriptors and fills their structs, in one walk. A field with a bad value keeps its
/// default.
class RecordReader {
public:
    using PropertyLookup = std::function<std::optional<NamedNumber>(std::string_view name)>;
    /// The names that the lookup knows, for a message to offer.
    using NameList = std::function<std::vector<std::string>()>;

    /// Problems are added to `problems`, with paths that start with `root`.
    RecordReader(std::string root, Problems& problems, PropertyLookup property = {}, NameList names = {});

    /// `reservedKey` is one that the caller reads, so it is not reported as unknown.
    template <class Record>
    Record read(const Value& value, std::string_view reservedKey = {}) {
        Record record{};
        readRecord(Record::descriptor(), value, &record, reservedKey);
        return record;
    }

    const std::vector<Reference>& references() const { return references_; }
    const std::vector<PropertyUse>& propertyUses() const { return propertyUses_; }

    /// Differs between two reads unless they differ only in fields with `Effect::Visual`.
    std::uint64_t motionKey() const { return motionKey_.value(); }
    /// Differs between two reads if a field with `Effect::Restart` does.
    std::uint64_t startKey() const { return startKey_.value(); }

private:
    void readRecord(const TypeDescriptor& descriptor, const Value& value, void* record,
                    std::string_view reservedKey = {});
    void readField(const TypeDescriptor& descriptor, const Field& field, const Value* given, void* record);
    void readItems(const Field& field, const Value::Array& items, void* record);
    void readItem(const Field& field, const Value& item, void* record);
    void readNamedNumbers(const TypeDescriptor& descriptor, const Field& field, const Value& given, void* record);
    /// The value with its "$name" filled in, or nothing if it is bad. Where each member has its own, this is a stand-in
    /// that is not 0 unless the field's limits make it so.
    std::optional<Value> withProperty(const Field& field, const std::string& text);
    bool passes(const Field& field, const Value& value);
    /// The end of a message about a value that misplaces or lacks the "$" of a name; empty for any other.
    std::string dollarHint(const Field& field, const Value& value) const;
    void accept(const Field& field, const Value& value, void* record);
    void report(std::string_view step, std::string message, Severity severity = Severity::Error);

    FieldPath path_;
    Problems* problems_;
    PropertyLookup property_;
    NameList names_;
    std::vector<Reference> references_;
    std::vector<PropertyUse> propertyUses_;
    std::size_t rootSteps_ = 0;
    Hash startKey_;
    Hash motionKey_;
};

}  // namespace covey
