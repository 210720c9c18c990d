#include "core/drawing/sky/panorama.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace covey {
namespace {

/// Scales a picture down by a whole factor as its rows come, so that a large one is never held whole.
template <class Texel>
class ReducedImage {
public:
    ReducedImage(glm::ivec2 size, int largest)
        : rows_(size.y),
          factor_((std::max(size.x, size.y) + largest - 1) / largest),
          sums_(std::size_t((size.x + factor_ - 1) / factor_)) {
        texels_.reserve(sums_.size() * std::size_t((size.y + factor_ - 1) / factor_));
    }

    void add(int row, std::span<const Vec3> pixels) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            // A NaN or a negative value would spread through all that is lit. An infinite one is what a sun leaves in
            // half floats, but tells nothing of its strength.
            const Vec3 finite = glm::mix(glm::min(pixels[x], 1e9F), Vec3(1000), glm::isinf(pixels[x]));
            const Vec3 light = glm::mix(Vec3(0), finite, glm::greaterThan(pixels[x], Vec3(0)));
            sums_[x / std::size_t(factor_)] += glm::vec4(light, 1);
        }
        if ((row + 1) % factor_ != 0 && row + 1 < rows_) return;
        for (glm::vec4& sum : sums_) {
            if constexpr (std::is_same_v<Texel, glm::vec4>)
                texels_.push_back(sum / sum.w);
            else
                texels_.push_back(halfFloatsOf(sum / sum.w));
            sum = glm::vec4(0);
        }
    }

    Image finish() { return {int(sums_.size()), std::move(texels_)}; }

private:
    int rows_;
    int factor_;
    std::vector<glm::vec4> sums_;
    std::vector<Texel> texels_;
};

/// Off the front of `bytes`, which are not empty.
std::uint8_t takeByte(std::string_view& bytes) {
    const auto byte = std::uint8_t(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}

/// Takes the runs of one channel of a row. False if the bytes do not hold them.
bool takeRadianceRuns(std::string_view& bytes, std::vector<glm::u8vec4>& row, int channel) {
    for (std::size_t x = 0; x < row.size();) {
        if (bytes.empty()) return false;
        const std::size_t code = takeByte(bytes);
        const bool repeats = code > 128;
        const std::size_t end = x + (repeats ? code - 128 : code);
        if (end == x || end > row.size() || bytes.size() < (repeats ? 1 : code)) return false;
        for (const std::uint8_t same = repeats ? takeByte(bytes) : 0; x < end; ++x)
            row[x][channel] = repeats ? same : takeByte(bytes);
    }
    return true;
}

/// Takes one row of RGBE pixels off the front of `bytes`. False if they do not hold one.
bool takeRadianceRow(std::string_view& bytes, std::vector<glm::u8vec4>& row) {
    const std::array<char, 4> runsFollow{2, 2, char(row.size() >> 8U), char(row.size())};
    if (row.size() < 8 || !bytes.starts_with(std::string_view(runsFollow.data(), 4))) {
        if (bytes.size() < 4 * row.size()) return false;
        for (glm::u8vec4& pixel : row) pixel = {takeByte(bytes), takeByte(bytes), takeByte(bytes), takeByte(bytes)};
        return true;
    }
    bytes.remove_prefix(4);
    for (int channel = 0; channel < 4; ++channel)
        if (!takeRadianceRuns(bytes, row, channel)) return false;
    return true;
}

/// Takes a word such as "-Y" and the count after it off the front of `line`. Nothing if they are not there.
std::optional<double> takeRadianceAxis(std::string_view& line, std::string_view axis) {
    if (!line.starts_with(axis)) return std::nullopt;
    line.remove_prefix(axis.size());
    std::uint64_t count = UINT64_MAX;
    const char* end = std::from_chars(line.data(), line.data() + line.size(), count).ptr;
    if (end == line.data()) return std::nullopt;
    line.remove_prefix(std::size_t(end - line.data()));
    return double(count);
}

/// Three mantissas, and the exponent that they share.
glm::u8vec4 rgbeOf(Vec3 light) {
    const float most = std::max({light.r, light.g, light.b});
    if (most < 1e-32F) return glm::u8vec4(0);
    int exponent = 0;
    std::frexp(most, &exponent);
    return {glm::min(light * std::ldexp(1.F, 8 - exponent) + 0.5F, 255.F), exponent + 128};
}

}  // namespace

std::optional<Problem> decodeRadiance(std::string_view bytes, int largest, const RowSink& sink) {
    // An empty line ends the header, and the next one has the size.
    const std::string_view start = bytes.substr(0, 1U << 16U);
    const std::size_t gap = std::min(start.find("\n\n"), start.find("\n\r\n"));
    const std::size_t first = gap == std::string_view::npos ? gap : start.find('\n', gap + 1) + 1;
    const std::size_t last = start.find('\n', first);
    if (last == std::string_view::npos) return Problem{"", "it is corrupt or cut short: its header has no size"};
    std::string_view line = start.substr(first, last - first);
    const std::optional<double> rows = takeRadianceAxis(line, "-Y ");
    const std::optional<double> columns = takeRadianceAxis(line, " +X ");
    if (!rows || !columns || start.substr(0, gap).find("xyze") != std::string_view::npos)
        return Problem{"", "it is flipped, or not in RGB; save it again as a plain .hdr or an .exr"};
    const double width = *columns;
    const double height = *rows;
    if (std::min(width, height) < 1 || std::max(width, height) > largest) return imageTooLarge(largest);
    bytes.remove_prefix(last + 1);
    Problem broken{"", "it is corrupt or cut short"};
    // Two bytes hold at most 127 pixels of one channel.
    if (double(bytes.size()) < 8 * width * height / 127) return broken;

    sink.begin({int(width), int(height)});
    std::vector<glm::u8vec4> packed(static_cast<std::size_t>(width));
    std::vector<Vec3> pixels(packed.size());
    for (int row = 0; row < int(height); ++row) {
        if (!takeRadianceRow(bytes, packed)) return broken;
        std::ranges::transform(packed, pixels.begin(), [](glm::u8vec4 pixel) {
            return Vec3(pixel) * (pixel.w == 0 ? 0 : std::ldexp(1.F, pixel.w - 136));
        });
        sink.add(row, pixels);
    }
    return std::nullopt;
}

Loaded<Panorama> decodePanorama(std::string_view bytes, LightDecoder decoder) {
    std::unique_ptr<ReducedImage<glm::u16vec4>> image;
    std::unique_ptr<ReducedImage<glm::vec4>> coarse;
    const RowSink sink{[&](glm::ivec2 size) {
                           image = std::make_unique<ReducedImage<glm::u16vec4>>(size, 8192);
                           coarse = std::make_unique<ReducedImage<glm::vec4>>(size, 256);
                       },
                       [&](int row, std::span<const Vec3> pixels) {
                           image->add(row, pixels);
                           coarse->add(row, pixels);
                       }};
    if (const std::optional<Problem> failure = decoder(bytes, largestPanorama, sink)) return *failure;
    return std::make_shared<const Panorama>(Panorama{image->finish(), coarse->finish()});
}

Result<std::string> reencodedAsRadiance(std::string_view bytes, LightDecoder decoder, int largest) {
    std::unique_ptr<ReducedImage<glm::vec4>> reduced;
    const RowSink sink{[&](glm::ivec2 size) { reduced = std::make_unique<ReducedImage<glm::vec4>>(size, largest); },
                       [&](int row, std::span<const Vec3> pixels) { reduced->add(row, pixels); }};
    if (const std::optional<Problem> failure = decoder(bytes, largestPanorama, sink)) return *failure;
    const Image image = reduced->finish();
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + std::to_string(image.size().y) + " +X " +
                       std::to_string(image.size().x) + '\n';
    for (const glm::vec4& texel : image.texels<glm::vec4>()) {
        const glm::u8vec4 pixel = rgbeOf(texel);
        file.append({char(pixel.r), char(pixel.g), char(pixel.b), char(pixel.a)});
    }
    return file;
}

}  // namespace covey
