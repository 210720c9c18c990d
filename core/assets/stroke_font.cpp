#include "core/assets/stroke_font.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <string>
#include <utility>

#include "core/base/math/trig.h"

namespace covey {
namespace {

using Strokes = std::vector<std::vector<Vec2>>;

/// Outlines are on a grid: the baseline is at 0, small letters reach 14, capitals 20, and tails -6.
constexpr float capitalHeight = 20;
constexpr float lineHeight = 32;
constexpr float spaceWidth = 6;

struct Glyph {
    std::string_view character;
    /// Strokes, parted by "|". Each is a list of points "x,y" and arcs "x,y,rx,ry,from,to", whose angles are degrees
    /// counterclockwise from +X. Its least x is 0.
    std::string_view outline;
};

constexpr auto glyphs = std::to_array<Glyph>({
    {"A", "0,0 8,20 16,0|3,6 13,6"},
    {"B", "0,11 0,20 7,15,5,5,90,-90 0,10 0,0 8,5,5,5,-90,90 0,10"},
    {"C", "9,10,9,10,45,315"},
    {"D", "0,0 0,20 6,10,9,10,90,-90 0,0"},
    {"E", "12,20 0,20 0,0 12,0|0,10 10,10"},
    {"F", "12,20 0,20 0,0|0,10 10,10"},
    {"G", "9,10,9,10,45,355 10,9"},
    {"H", "0,0 0,20|14,0 14,20|0,10 14,10"},
    {"I", "0,0 0,20"},
    {"J", "10,20 5,5,5,5,0,-180"},
    {"K", "0,0 0,20|13,20 0,7|5,12 14,0"},
    {"L", "0,20 0,0 12,0"},
    {"M", "0,0 0,20 9,3 18,20 18,0"},
    {"N", "0,0 0,20 14,0 14,20"},
    {"O", "9,10,9,10,0,360"},
    {"P", "0,0 0,20 7,14,6,6,90,-90 0,8"},
    {"Q", "9,10,9,10,0,360|11,5 18,-2"},
    {"R", "0,0 0,20 7,14,6,6,90,-90 0,8|7,8 13,0"},
    {"S", "6,15,6,5,25,270 6,5,6,5,90,-160"},
    {"T", "0,20 16,20|8,20 8,0"},
    {"U", "0,20 7,7,7,7,180,360 14,20"},
    {"V", "0,20 8,0 16,20"},
    {"W", "0,20 6,0 12,18 18,0 24,20"},
    {"X", "0,0 14,20|0,20 14,0"},
    {"Y", "0,20 8,9 16,20|8,9 8,0"},
    {"Z", "0,20 14,20 0,0 14,0"},
    {"a", "6,7,6,7,0,360|12,14 12,0"},
    {"b", "6,7,6,7,0,360|0,21 0,0"},
    {"c", "6,7,6,7,45,315"},
    {"d", "6,7,6,7,0,360|12,21 12,0"},
    {"e", "0,7 6,7,6,7,0,320"},
    {"f", "3,0 7,17,4,4,180,70|0,14 8,14"},
    {"g", "6,7,6,7,0,360|12,14 6,-1,6,5,0,-150"},
    {"h", "0,21 0,0|6,8,6,6,180,0 12,0"},
    {"i", "0,14 0,0|0,20"},
    {"j", "4,14 0,-2,4,4,0,-90|4,20"},
    {"k", "0,21 0,0|10,14 0,5|4,8 11,0"},
    {"l", "0,21 0,0"},
    {"m", "0,14 0,0|5,9,5,5,180,0 10,0|15,9,5,5,180,0 20,0"},
    {"n", "0,14 0,0|6,8,6,6,180,0 12,0"},
    {"o", "7,7,7,7,0,360"},
    {"p", "6,7,6,7,0,360|0,14 0,-6"},
    {"q", "6,7,6,7,0,360|12,14 12,-6"},
    {"r", "0,14 0,0|6,8,6,6,180,70"},
    {"s", "5,11,5,3,20,250 5,4,5,4,75,-160"},
    {"t", "3,19 7,4,4,4,180,290|0,14 8,14"},
    {"u", "12,14 12,0|0,14 6,6,6,6,180,360"},
    {"v", "0,14 6,0 12,14"},
    {"w", "0,14 5,0 10,13 15,0 20,14"},
    {"x", "0,0 12,14|0,14 12,0"},
    {"y", "0,14 6,0|12,14 4,-5 1,-6"},
    {"z", "0,14 11,14 0,0 11,0"},
    {"0", "6,10,6,10,0,360"},
    {"1", "0,16 6,20 6,0"},
    {"2", "6,14,6,6,165,-35 0,0 12,0"},
    {"3", "6,15,5,5,160,-90|4,10 6,5,6,5,90,-165"},
    {"4", "10,0 10,20 0,5 14,5"},
    {"5", "11,20 2,20 6,6,6,6,135,-160"},
    {"6", "8,20 6,6,6,6,155,515"},
    {"7", "0,20 12,20 4,0"},
    {"8", "6,15,5,5,0,360|6,5,6,5,0,360"},
    {"9", "4,0 6,14,6,6,-25,335"},
    {".", "0,0"},
    {",", "2,1 0,-4"},
    {":", "0,0|0,13"},
    {";", "2,1 0,-4|2,13"},
    {"!", "0,20 0,6|0,0"},
    {"?", "5,15,5,5,170,-60 5,8 5,6|5,0"},
    {"'", "0,21 0,15"},
    {"’", "2,21 0,15"},
    {"\"", "0,21 0,15|6,21 6,15"},
    {"-", "0,8 8,8"},
    {"–", "0,8 14,8"},
    {"_", "0,-3 14,-3"},
    {"+", "0,9 12,9|6,3 6,15"},
    {"=", "0,6 12,6|0,12 12,12"},
    {"*", "5,20 5,10|0,18 10,12|0,12 10,18"},
    {"/", "0,-2 10,22"},
    {"\\", "0,22 10,-2"},
    {"|", "0,22 0,-4"},
    {"(", "12,9,12,17,130,230"},
    {")", "-7,9,12,17,50,-50"},
    {"[", "5,22 0,22 0,-4 5,-4"},
    {"]", "0,22 5,22 5,-4 0,-4"},
    {"<", "11,16 0,9 11,2"},
    {">", "0,16 11,9 0,2"},
    {"#", "3,0 6,20|10,0 13,20|0,6 15,6|1,14 16,14"},
    {"%", "2,0 16,20|3,16,3,4,0,360|15,4,3,4,0,360"},
    {"&", "16,0 7,16,4,4,215,-45 6,5,6,5,125,310 15,9"},
    {"@", "11,9,4,5,0,360|15,14 15,5 18,4 11,9,11,11,-10,295"},
    {"$", "6,15,6,5,25,270 6,5,6,5,90,-160|6,23 6,-3"},
    {"€", "12,10,9,10,55,305|0,8 12,8|0,13 13,13"},
    {"ß", "0,0 5,16,5,5,180,-90 6,5,6,5,95,-105"},
    {"ø", "7,7,7,7,0,360|0,-1 14,15"},
    {"Ø", "9,10,9,10,0,360|1,-1 17,21"},
    {"ı", "0,14 0,0"},
    {"♥", "10,0 5,15,5,5,220,0 15,15,5,5,180,-40 10,0"},
});

/// A mark, and the letters that have it.
struct Accent {
    std::string_view marked;  ///< Each takes two bytes.
    std::string_view plain;
    std::string_view outline;  ///< From the middle of the letter's top.
    bool isBelow = false;      ///< Then it is from the middle of its foot.
};

constexpr std::array<Accent, 8> accents{{
    {"ÀÈÌÒÙàèìòù", "AEIOUaeiou", "-2,8 2,4"},
    {"ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", "AEIOUYCNSZaeiouycnsz", "-2,4 2,8"},
    {"ÂÊÎÔÛâêîôû", "AEIOUaeiou", "-4,4 0,8 4,4"},
    {"ÄËÏÖÜäëïöüÿ", "AEIOUaeiouy", "-3,6|3,6"},
    {"ÃÑÕãñõ", "ANOano", "-5,5 -2,7 2,5 5,7"},
    {"ČĚŇŘŠŽčěňřšž", "CENRSZcenrsz", "-4,8 0,4 4,8"},
    {"ÅŮåů", "AUau", "0,6,3,3,0,360"},
    {"ÇŞçş", "CScs", "0,0 2,-4 -2,-6", true},
}};

void addFigure(std::string_view figure, std::vector<Vec2>& stroke) {
    std::vector<float> numbers;
    for (const auto digits : std::views::split(figure, ',')) {
        int number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        numbers.push_back(float(number));
    }
    const Vec2 center(numbers[0], numbers[1]);
    if (numbers.size() == 2) {
        stroke.push_back(center);
        return;
    }
    constexpr float degreesApart = 12;
    const int steps = int(std::ceil(std::abs(numbers[5] - numbers[4]) / degreesApart));
    for (int step = 0; step <= steps; ++step) {
        const SinCos turn = sinCosDegrees(glm::mix(numbers[4], numbers[5], float(step) / float(steps)));
        stroke.push_back(center + Vec2(numbers[2] * turn.cos, numbers[3] * turn.sin));
    }
}

Strokes strokesOfOutline(std::string_view outline) {
    Strokes strokes;
    for (const auto stroke : std::views::split(outline, '|')) {
        strokes.emplace_back();
        for (const auto figure : std::views::split(stroke, ' '))
            addFigure({figure.data(), figure.size()}, strokes.back());
    }
    return strokes;
}

Vec2 topRightOf(const Strokes& strokes) {
    Vec2 corner(0);
    for (const Vec2 point : std::views::join(strokes)) corner = glm::max(corner, point);
    return corner;
}

void appendShifted(const Strokes& more, Vec2 shift, Strokes& strokes) {
    for (const std::vector<Vec2>& stroke : more)
        for (Vec2& point : strokes.emplace_back(stroke)) point += shift;
}

/// None if the font lacks it.
Strokes strokesOfCharacter(std::string_view character) {
    for (const Glyph& glyph : glyphs)
        if (glyph.character == character) return strokesOfOutline(glyph.outline);
    for (const Accent& accent : accents) {
        const std::size_t at = character.size() == 2 ? accent.marked.find(character) : std::string_view::npos;
        if (at == std::string_view::npos) continue;
        const std::string_view plain = accent.plain.substr(at / 2, 1);
        Strokes strokes = strokesOfCharacter(plain == "i" ? "ı" : plain);
        const Vec2 corner = topRightOf(strokes);
        appendShifted(strokesOfOutline(accent.outline), {corner.x / 2, accent.isBelow ? 0 : corner.y}, strokes);
        return strokes;
    }
    return {};
}

/// Takes the first character off the text. A backslash and an n stand for a new line, since a field has one line.
std::string_view takeCharacter(std::string_view& text) {
    const auto continues = [](char byte) { return (std::uint8_t(byte) & 0xc0U) == 0x80U; };
    const auto bytes = std::size_t(std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin());
    const bool isEscape = text.starts_with("\\n");
    const std::string_view character = isEscape ? "\n" : text.substr(0, bytes);
    text.remove_prefix(isEscape ? 2 : bytes);
    return character;
}

bool isBlank(std::string_view character) { return character.find_first_not_of(" \t\r\n") == std::string_view::npos; }

}  // namespace

std::string_view firstLackedCharacter(std::string_view text) {
    while (!text.empty())
        if (const std::string_view character = takeCharacter(text);
            !isBlank(character) && strokesOfCharacter(character).empty())
            return character;
    return {};
}

Strokes strokesOfText(std::string_view text, float gap) {
    gap *= capitalHeight;
    Strokes all;
    Strokes line;
    Vec2 pen(0);
    const auto endLine = [&] {
        appendShifted(std::exchange(line, {}), {-(pen.x - gap) / 2, pen.y}, all);
        pen.x = 0;
    };
    while (!text.empty()) {
        const std::string_view character = takeCharacter(text);
        if (character == "\n") {
            endLine();
            pen.y -= lineHeight;
        } else if (character != "\r") {
            const Strokes strokes = strokesOfCharacter(character);
            appendShifted(strokes, {pen.x, 0}, line);
            pen.x += (strokes.empty() ? spaceWidth : topRightOf(strokes).x) + gap;
        }
    }
    endLine();
    for (Vec2& point : std::views::join(all)) point = (point - Vec2(0, (capitalHeight + pen.y) / 2)) / capitalHeight;
    return all;
}

}  // namespace covey
