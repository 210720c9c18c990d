#include "app/files/images/panorama.h"

#include "app/files/images/exr_codec.h"
#include "app/files/memory_guard.h"

namespace covey {
namespace {

Loaded<Panorama> readPanorama(const std::string& path, AssetReader& reader) {
    return unlessMemoryRunsOut([&]() -> Loaded<Panorama> {
        const Result<std::string> bytes = reader.read(path, mostPanoramaBytes);
        return bytes ? decodePanorama(*bytes, decodeLight) : bytes.problems();
    });
}

}  // namespace

Loaded<Panorama> panoramaFile(AssetStore& assets, const std::string& path) {
    return assets.file<Panorama>(path, readPanorama, 1);
}

std::optional<Problem> decodeLight(std::string_view bytes, int largest, const RowSink& sink) {
    if (!isRadiance(bytes) && !isExr(bytes))
        return Problem{"", "it is neither a Radiance .hdr nor an OpenEXR file; save it as one of those"};
    return (isExr(bytes) ? decodeExr : decodeRadiance)(bytes, largest, sink);
}

}  // namespace covey
