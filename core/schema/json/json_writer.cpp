#include "core/schema/json/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace covey {
namespace {

std::string quoted(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

std::string writeScalar(const Value& value) {
    if (value.isText()) return quoted(value.text());
    if (value.isNumber()) return writeNumber(value.number());
    if (value.isBool()) return value.flag() ? "true" : "false";
    return value.isNull() ? "null" : value.longInteger()->digits;
}

bool isContainer(const Value& value) { return value.isArray() || value.isObject(); }

void write(std::string& out, const Value& value, std::size_t depth, bool oneLine) {
    if (!isContainer(value)) {
        out += writeScalar(value);
        return;
    }
    oneLine = oneLine || (value.members().empty() && std::ranges::none_of(value.items(), isContainer));
    bool isFirst = true;
    const auto startItem = [&] {
        if (!isFirst) out += oneLine ? ", " : ",";
        if (!oneLine) out.append("\n").append(2 * (depth + 1), ' ');
        isFirst = false;
    };
    out += value.isObject() ? '{' : '[';
    for (const Value& item : value.items()) {
        startItem();
        write(out, item, depth + 1, oneLine);
    }
    for (const auto& [key, member] : value.members()) {
        startItem();
        out.append(quoted(key)).append(": ");
        write(out, member, depth + 1, oneLine);
    }
    if (!oneLine) out.append("\n").append(2 * depth, ' ');
    out += value.isObject() ? '}' : ']';
}

}  // namespace

std::string writeJson(const Value& value) {
    std::string out;
    write(out, value, 0, false);
    return out + '\n';
}

std::string writeJsonLine(const Value& value) {
    std::string out;
    write(out, value, 0, true);
    return out;
}

std::string writeNumber(double number) { return fmt::format("{}", number); }

}  // namespace covey
