#include "core/io/export/usd/usd_text.h"

#include <fmt/ranges.h>

namespace covey {

std::string usdQuoted(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') out += '\\';
        // USD's strings end at a zero.
        if (letter == 0)
            out += "\uFFFD";
        else if ((letter > 0 && letter < ' ') || letter == 0x7f)
            out += fmt::format("\\{:03o}", int{letter});
        else
            out += letter;
    }
    return out + '"';
}

std::string UsdNames::nameFor(std::string_view id, std::string_view suffix) {
    std::string stem(id);
    std::ranges::replace_if(stem, [](char letter) { return letter == '-' || letter == '/'; }, '_');
    if (stem.front() >= '0' && stem.front() <= '9') stem = '_' + stem;
    if (taken_.contains(stem)) stem += suffix;
    std::string name = stem;
    for (int number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
    return name;
}

void UsdText::startLine(std::string_view text) {
    if (text_.size() > std::size_t{1} << 20U) flush();
    for (std::size_t depth = 0; depth < open_.size(); ++depth) put("    ");
    put(text);
}

void UsdText::line(std::string_view text) {
    startLine(text);
    put("\n");
}

void UsdText::open(std::string_view type, std::string_view name, const std::vector<std::string>& metadata) {
    openPrim(fmt::format("def {}", type), name, metadata);
}

void UsdText::openClass(std::string_view name, const std::vector<std::string>& metadata) {
    openPrim("class", name, metadata);
}

void UsdText::openPrim(std::string_view specifier, std::string_view name, const std::vector<std::string>& metadata) {
    line(fmt::format("{} \"{}\"{}", specifier, name, metadata.empty() ? "" : " ("));
    for (const std::string& entry : metadata) line("    " + entry);
    if (!metadata.empty()) line(")");
    line("{");
    open_.emplace_back(name);
}

void UsdText::close() {
    open_.pop_back();
    line("}");
}

std::string UsdText::path() const { return fmt::format("/{}", fmt::join(open_, "/")); }

void UsdText::flush() {
    sink_->write({text_.data(), text_.size()});
    text_.clear();
}

void UsdText::attribute(std::string_view declaration, const std::function<void()>& putValue) {
    startLine(declaration);
    put(" = ");
    putValue();
    put("\n");
}

}  // namespace covey
