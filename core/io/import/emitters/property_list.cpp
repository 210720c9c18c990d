#include "core/io/import/emitters/property_list.h"

#include <fmt/format.h>
#include <plist/plist.h>
#include <algorithm>
#include <charconv>
#include <memory>
#include <pugixml.hpp>
#include "core/io/import/emitters/binary_plist_check.h"

namespace covey {
namespace {

using PlistOwner = std::unique_ptr<void, decltype(&plist_free)>;

Value valueOfNode(plist_t node);

Value membersOfNode(plist_t dictionary) {
    plist_dict_iter position = nullptr;
    plist_dict_new_iter(dictionary, &position);
    const std::unique_ptr<void, decltype(&std::free)> ownedPosition(position, std::free);
    Value::Object members;
    while (true) {
        char* key = nullptr;
        plist_t item = nullptr;
        plist_dict_next_item(dictionary, position, &key, &item);
        const std::unique_ptr<char, decltype(&std::free)> ownedKey(key, std::free);
        if (!key || !item) return members;
        members.push_back({key, valueOfNode(item)});
    }
}

Value valueOfNode(plist_t node) {
    std::uint64_t whole = 0;
    std::uint8_t flag = 0;
    double real = 0;
    Value::Array items;
    switch (plist_get_node_type(node)) {
        case PLIST_BOOLEAN: plist_get_bool_val(node, &flag); return int{flag};
        case PLIST_UINT: plist_get_uint_val(node, &whole); return std::int64_t(whole);
        case PLIST_REAL: plist_get_real_val(node, &real); return real;
        case PLIST_UID: plist_get_uid_val(node, &whole); return Value::Object{{"CF$UID", whole}};
        case PLIST_DICT: return membersOfNode(node);
        case PLIST_STRING: return plist_get_string_ptr(node, &whole);
        case PLIST_DATA: {
            const char* bytes = plist_get_data_ptr(node, &whole);
            return std::string_view(bytes, whole);
        }
        case PLIST_ARRAY:
            for (plist_t item = plist_array_get_item(node, 0); item;
                 item = plist_array_get_item(node, std::uint32_t(items.size())))
                items.push_back(valueOfNode(item));
            return items;
        default: return {};
    }
}

Value numberOrText(std::string_view text) {
    const std::optional<double> number = numberIn(text);
    return number ? Value(*number) : Value(text);
}

/// libplist's own reader of XML takes its numbers in the user's locale, so it would misread them in half of the world.
std::optional<Value> valueOfElement(pugi::xml_node element, std::size_t depth) {
    const std::string_view name = element.name();
    if (name == "real" || name == "integer") return numberOrText(element.text().get());
    if (name == "true" || name == "false") return Value(name == "true" ? 1 : 0);
    if (name == "data") return Value(fromBase64(element.text().get()));
    if (name != "dict" && name != "array") return Value(element.text().get());
    if (depth == deepestPlist) return std::nullopt;
    Value::Object members;
    Value::Array items;
    for (const pugi::xml_node child : element.children()) {
        if (child.name() == std::string_view("key")) continue;
        std::optional<Value> value = valueOfElement(child, depth + 1);
        if (!value) return std::nullopt;
        if (name == "dict")
            members.push_back({child.previous_sibling().text().get(), std::move(*value)});
        else
            items.push_back(std::move(*value));
    }
    return name == "dict" ? Value(std::move(members)) : Value(std::move(items));
}

Value keysOfPex(pugi::xml_node config) {
    Value::Object members;
    for (const pugi::xml_node setting : config.children()) {
        for (const pugi::xml_attribute attribute : setting.attributes()) {
            const std::string part = attribute.name();
            const std::string key = setting.name() + (part == "value" ? "" : part);
            members.push_back(
                {key, part == "name" || part == "data" ? Value(attribute.value()) : numberOrText(attribute.value())});
        }
    }
    return members;
}

Result<PropertyList> readXmlList(std::string_view bytes) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    const std::string_view root = document.document_element().name();
    if (root != "plist" && root != "particleEmitterConfig" && (parsed || root.empty()))
        return Problem{
            "", "this is not an emitter file; expected a SpriteKit .sks, a Particle Designer .pex or a cocos2d .plist"};
    if (!parsed) {
        const std::string_view read = bytes.substr(0, std::size_t(parsed.offset));
        return Problem{fmt::format("line {}", 1 + std::ranges::count(read, '\n')),
                       fmt::format("the file is truncated or damaged: {}", parsed.description())};
    }
    if (root != "plist") return PropertyList{keysOfPex(document.document_element()), true};
    const std::optional<Value> value = valueOfElement(document.document_element().first_child(), 0);
    if (!value) return Problem{"", fmt::format("the property list is nested more than {} deep", deepestPlist)};
    return PropertyList{*value};
}

}  // namespace

Result<PropertyList> readPropertyList(std::string_view bytes) {
    if (bytes.empty()) return Problem{"", "the file is empty"};
    if (!bytes.starts_with("bplist")) return readXmlList(bytes);
    if (std::optional<Problem> fault = checkBinaryPlist(bytes)) return *fault;
    plist_t root = nullptr;
    plist_from_bin(bytes.data(), std::uint32_t(bytes.size()), &root);
    if (!root) return Problem{"", "the property list is damaged"};
    return PropertyList{valueOfNode(PlistOwner(root, plist_free).get())};
}

std::string fromBase64(std::string_view text) {
    // This is the only decoder that libplist offers.
    if (text.find('<') != std::string_view::npos) return {};
    const std::string xml = fmt::format("<plist><data>{}</data></plist>", text);
    plist_t data = nullptr;
    plist_from_xml(xml.data(), std::uint32_t(xml.size()), &data);
    return valueOfNode(PlistOwner(data, plist_free).get()).text();
}

std::optional<double> numberIn(std::string_view text) {
    std::string digits(text);
    std::erase_if(digits, [](char c) { return c == ' ' || c == '+' || c == '\t' || c == '\r' || c == '\n'; });
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && stop == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

}  // namespace covey
