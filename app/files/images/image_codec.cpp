#include "app/files/images/image_codec.h"

#include <png.h>
#include <tiffio.h>
#include <QBuffer>
#include <QImageReader>
#include <vector>
#include "app/files/whole_file.h"

namespace covey {
namespace {

/// What Qt's decoders have logged on this thread since its last image began.
thread_local QString decoderLog;

void divertDecoderLog() {
    static const QtMessageHandler others = [] {
        // libtiff prints to standard error by itself, even of a harmless private tag. Its failures still reach Qt.
        TIFFSetWarningHandler(nullptr);
        TIFFSetErrorHandler(nullptr);
        return qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (QLatin1String(context.category).startsWith(QLatin1String("qt.gui.imageio")))
                decoderLog += message;
            else if (others)
                others(type, context, message);
        });
    }();
    decoderLog.clear();
}

/// Under Qt, libpng prints its errors to standard error and tells us nothing, so it reads the file here first.
std::optional<Problem> faultOfPng(const QByteArray& bytes) {
    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, bytes.constData(), std::size_t(bytes.size())) != 0) {
        if (std::max(png.width, png.height) > largestImage) {
            png_image_free(&png);
            return std::nullopt;
        }
        png.format = PNG_FORMAT_RGBA;
        std::vector<png_byte> pixels(std::size_t{4} * png.width * png.height);
        if (png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0) return std::nullopt;
    }
    return Problem{"", std::string("it is corrupt or cut short: ") + png.message};
}

}  // namespace

Result<QImage> decodeImage(const QByteArray& bytes, int largest, QImage::Format format) {
    if (const std::optional<Problem> fault = bytes.startsWith("\x89PNG") ? faultOfPng(bytes) : std::nullopt)
        return *fault;
    divertDecoderLog();
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (reader.size().width() > largestImage || reader.size().height() > largestImage)
        return Problem{"", "the image is past the limit of " + std::to_string(largestImage) + " pixels across"};
    QImage image = reader.read().convertToFormat(format);
    if (image.isNull()) return Problem{"", "it is corrupt, or not an image"};
    // The JPEG decoder fills the rest with gray, and succeeds.
    if (decoderLog.contains("premature end", Qt::CaseInsensitive)) return Problem{"", "it is cut short"};
    if (std::max(image.width(), image.height()) <= largest) return image;
    return image
        .scaled(image.size().scaled(largest, largest, Qt::KeepAspectRatio).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                Qt::SmoothTransformation)
        .convertToFormat(format);
}

std::optional<Problem> savePng(const QImage& image, const QString& path, bool keepsAlpha) {
    QBuffer png;
    if (!image.convertToFormat(keepsAlpha ? QImage::Format_ARGB32 : QImage::Format_RGB32).save(&png, "PNG"))
        return Problem{"", "there is not enough memory for this picture"};
    WholeFile file(path);
    file.write({png.data().constData(), std::size_t(png.size())});
    return file.commit();
}

}  // namespace covey
