#include "app/files/images/exr_codec.h"

#include <cstring>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <openexr.h>

#include "app/files/whole_file.h"

namespace covey {
namespace {

std::string encodedExr(const Imf::Header& header, const Imf::FrameBuffer& buffer) {
    Imf::StdOSStream bytes;
    {
        // The file is whole only once this is gone.
        Imf::OutputFile exr(bytes, header);
        exr.setFrameBuffer(buffer);
        exr.writePixels(header.dataWindow().max.y + 1);
    }
    return bytes.str();
}

class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : IStream(""), bytes_(bytes) {}

    bool read(char* into, int count) override {
        if (count < 0 || at_ > bytes_.size() || bytes_.copy(into, std::size_t(count), at_) < std::size_t(count))
            throw std::runtime_error("it ends too soon");
        at_ += std::size_t(count);
        return at_ < bytes_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t at) override { at_ = at; }

private:
    std::string_view bytes_;
    std::uint64_t at_ = 0;
};

Problem brokenExr() { return {"", "it is corrupt or cut short"}; }

/// OpenEXR's C++ reader allocates whatever a header asks for. Its C reader checks each size against the file's, but
/// cannot decode all compressions, so it only reads the header first.
std::optional<Problem> faultOfExrHeader(std::string_view bytes, int largest) {
    exr_context_initializer_t source = EXR_DEFAULT_CONTEXT_INITIALIZER;
    source.user_data = &bytes;
    source.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    source.size_fn = [](exr_const_context_t, void* all) {
        return std::int64_t(static_cast<std::string_view*>(all)->size());
    };
    source.read_fn = [](exr_const_context_t, void* all, void* into, std::uint64_t count, std::uint64_t at,
                        exr_stream_error_func_ptr_t) {
        const std::string_view file = *static_cast<std::string_view*>(all);
        return std::int64_t(file.copy(static_cast<char*>(into), count, std::min<std::uint64_t>(at, file.size())));
    };
    exr_context_t context = nullptr;
    exr_attr_box2i_t window{};
    const exr_attr_chlist_t* channels = nullptr;
    std::uint64_t chunkBytes = 0;
    const bool isRead = exr_start_read(&context, "memory", &source) == EXR_ERR_SUCCESS &&
                        exr_get_data_window(context, 0, &window) == EXR_ERR_SUCCESS &&
                        exr_get_channels(context, 0, &channels) == EXR_ERR_SUCCESS &&
                        exr_get_chunk_unpacked_size(context, 0, &chunkBytes) == EXR_ERR_SUCCESS;
    const int channelCount = isRead ? channels->num_channels : 0;
    exr_finish(&context);
    if (!isRead) return brokenExr();
    if (std::max(double(window.max.x) - window.min.x, double(window.max.y) - window.min.y) >= largest)
        return imageTooLarge(largest);
    if (channelCount > 16 || chunkBytes > std::uint64_t{128} << 20U)
        return Problem{"", "it has too many channels, or too large tiles; save it as RGB scan lines"};
    return std::nullopt;
}

}  // namespace

std::optional<Problem> decodeExr(std::string_view bytes, int largest, const RowSink& sink) {
    if (std::optional<Problem> fault = faultOfExrHeader(bytes, largest)) return fault;
    try {
        ExrBytes stream(bytes);
        Imf::InputFile file(stream, 0);
        if (!file.isComplete()) return brokenExr();
        const Imf::ChannelList& channels = file.header().channels();
        const bool isGray = !channels.findChannel("R");
        if (isGray && (!channels.findChannel("Y") || channels.findChannel("RY")))
            return Problem{"", "it has no channels R, G and B; save it as RGB, without layers"};
        const Imath::Box2i window = file.header().dataWindow();
        std::vector<Vec3> pixels(std::size_t(window.size().x + 1));
        Imf::FrameBuffer buffer;
        for (int channel = 0; channel < (isGray ? 1 : 3); ++channel) {
            Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, &pixels[0][channel], {window.min.x, 0}, std::ssize(pixels),
                                                1, sizeof(Vec3));
            slice.yStride = 0;  // Each row goes to the same place.
            buffer.insert(isGray ? "Y" : std::string(1, "RGB"[channel]), slice);
        }
        file.setFrameBuffer(buffer);
        // The last row shows at once whether the file is whole.
        file.readPixels(file.header().lineOrder() == Imf::DECREASING_Y ? window.min.y : window.max.y);
        sink.begin({window.size().x + 1, window.size().y + 1});
        for (int row = 0; row <= window.size().y; ++row) {
            file.readPixels(window.min.y + row);
            if (isGray)
                for (Vec3& pixel : pixels) pixel = Vec3(pixel.r);
            sink.add(row, pixels);
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        return brokenExr();
    }
    return std::nullopt;
}

std::optional<Problem> saveExr(const QImage& image, std::span<const float> depth, const QString& path) {
    Imf::Header header(image.width(), image.height());
    Imf::FrameBuffer buffer;
    const auto add = [&](const std::string& name, Imf::PixelType type, const void* first, std::size_t stride) {
        header.channels().insert(name, Imf::Channel(type));
        buffer.insert(name, Imf::Slice::Make(type, first, header.dataWindow(), stride));
    };
    for (std::size_t channel = 0; channel < 4; ++channel)
        add(std::string(1, "RGBA"[channel]), Imf::HALF, image.constBits() + 2 * channel, 8);
    add("Z", Imf::FLOAT, depth.data(), sizeof(float));
    WholeFile file(path);
    file.write(encodedExr(header, buffer));
    return file.commit();
}

std::string exrOfFloats(std::span<const glm::vec4> texels, std::size_t width) {
    Imf::Header header(int(width), int(texels.size() / width));
    Imf::FrameBuffer buffer;
    for (int channel = 0; channel < 4; ++channel) {
        const std::string name(1, "RGBA"[channel]);
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name,
                      Imf::Slice::Make(Imf::FLOAT, &texels.front()[channel], header.dataWindow(), sizeof(glm::vec4)));
    }
    return encodedExr(header, buffer);
}

}  // namespace covey
