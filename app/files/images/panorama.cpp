#include "app/files/images/panorama.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <QFloat16>
#include <QRegularExpression>
#include <glm/gtc/type_precision.hpp>

#include "app/files/images/exr_codec.h"
#include "app/files/memory_guard.h"

namespace covey {
namespace {

/// Scales a picture down by a whole factor as its rows come, so that a large one is never held whole.
class ReducedImage {
public:
    ReducedImage(QSize size, int largest, QImage::Format format)
        : size_(size),
          factor_((std::max(size.width(), size.height()) + largest - 1) / largest),
          image_((size.width() + factor_ - 1) / factor_, (size.height() + factor_ - 1) / factor_, format),
          sums_(std::size_t(image_.width())) {
        if (image_.isNull()) throw std::bad_alloc();
    }

    void add(int row, std::span<const Vec3> pixels) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            // A NaN or a negative value would spread through all that is lit. An infinite one is what a sun leaves in
            // half floats, but tells nothing of its strength.
            const Vec3 finite = glm::mix(glm::min(pixels[x], 1e9F), Vec3(1000), glm::isinf(pixels[x]));
            const Vec3 light = glm::mix(Vec3(0), finite, glm::greaterThan(pixels[x], Vec3(0)));
            sums_[x / std::size_t(factor_)] += glm::vec4(light, 1);
        }
        if ((row + 1) % factor_ != 0 && row + 1 < size_.height()) return;
        const bool isHalf = image_.format() == QImage::Format_RGBA16FPx4;
        for (glm::vec4& sum : sums_) sum = isHalf ? glm::min(sum / sum.w, 65000.F) : sum / sum.w;
        uchar* line = image_.scanLine(row / factor_);
        if (isHalf)
            qFloatToFloat16(reinterpret_cast<qfloat16*>(line), &sums_[0].x, 4 * std::ssize(sums_));
        else
            std::ranges::copy(sums_, reinterpret_cast<glm::vec4*>(line));
        std::ranges::fill(sums_, glm::vec4(0));
    }

    const QImage& image() const { return image_; }

private:
    QSize size_;
    int factor_;
    QImage image_;
    std::vector<glm::vec4> sums_;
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

std::optional<Problem> decodeRadiance(std::string_view bytes, int largest, const RowSink& sink) {
    static const QRegularExpression header(R"(\n\r?\n([-+][XY]) (\d+) ([-+][XY]) (\d+)\r?\n)");
    const QString start = QString::fromLatin1(QByteArrayView(bytes.substr(0, 1U << 16U)));
    const QRegularExpressionMatch match = header.match(start);
    if (!match.hasMatch()) return Problem{"", "it is corrupt or cut short: its header has no size"};
    if (match.captured(1) != "-Y" || match.captured(3) != "+X" || start.left(match.capturedStart()).contains("xyze"))
        return Problem{"", "it is flipped, or not in RGB; save it again as a plain .hdr or an .exr"};
    const double width = match.captured(4).toDouble();
    const double height = match.captured(2).toDouble();
    if (std::min(width, height) < 1 || std::max(width, height) > largest) return imageTooLarge(largest);
    bytes.remove_prefix(std::size_t(match.capturedEnd()));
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

Loaded<Panorama> decodePanorama(std::string_view bytes) {
    std::vector<ReducedImage> images;
    const RowSink sink{[&](QSize size) {
                           images.emplace_back(size, 8192, QImage::Format_RGBA16FPx4);
                           images.emplace_back(size, 256, QImage::Format_RGBA32FPx4);
                       },
                       [&](int row, std::span<const Vec3> pixels) {
                           for (ReducedImage& image : images) image.add(row, pixels);
                       }};
    if (!bytes.starts_with("#?") && !isExr(bytes))
        return Problem{"", "it is neither a Radiance .hdr nor an OpenEXR file; save it as one of those"};
    if (const std::optional<Problem> failure =
            (isExr(bytes) ? decodeExr : decodeRadiance)(bytes, largestPanorama, sink))
        return *failure;
    return std::make_shared<const Panorama>(Panorama{images[0].image(), images[1].image()});
}

Loaded<Panorama> readPanorama(const std::string& path, AssetReader& reader) {
    return unlessMemoryRunsOut([&]() -> Loaded<Panorama> {
        const Result<std::string> bytes = reader.read(path, std::uintmax_t{512} << 20U);
        return bytes ? decodePanorama(*bytes) : bytes.problems();
    });
}

}  // namespace

Loaded<Panorama> panoramaFile(AssetStore& assets, const std::string& path) {
    return assets.file<Panorama>(path, readPanorama, 1);
}

}  // namespace covey
